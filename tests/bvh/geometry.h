// Seeded geometry and rays for the BVH's tests.
#pragma once

#include <random>
#include <vector>

#include "transport/primitive.h"

namespace rekindle {

/// The same numbers with any standard library.
class Dice {
public:
    explicit Dice(uint32_t seed) : engine_(seed) {}

    int below(int limit) { return int(engine_() % uint32_t(limit)); }
    float between(float low, float high) {
        return lerp(low, high, float(engine_() >> 8) * 0x1p-24F);
    }
    /// Spread evenly over the orders of magnitude.
    float scale(float low, float high) { return exp(between(log(low), log(high))); }
    Vec3 point() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
    Vec3 direction() { return normalize(point()); }

    /// A point whose coordinates are multiples of 1/8.
    Vec3 grid_point() { return Vec3{step(), step(), step()} * 0.125F; }
    Vec3 axis_direction() { return unit(below(3)) * (below(2) == 0 ? 1.0F : -1.0F); }
    static Vec3 unit(int axis) { return {float(axis == 0), float(axis == 1), float(axis == 2)}; }

private:
    float step() { return float(below(17) - 8); }

    std::mt19937 engine_;
};

inline Primitive triangle(Vec3 a, Vec3 b, Vec3 c) {
    return {a, 0, b, 0, c, PrimitiveKind::Triangle};
}

inline Primitive sphere(Vec3 centre, float radius) {
    return {centre, 0, {radius, 0, 0}, 0, {0, 0, 1}, PrimitiveKind::Sphere};
}

inline Primitive disk(Vec3 centre, Vec3 u, Vec3 v) {
    return {centre, 0, u, 0, v, PrimitiveKind::Disk};
}

inline Primitive random_triangle(Dice& dice, Vec3 near, float size) {
    const Vec3 a = near + dice.point() * size;
    const Vec3 b = near + dice.point() * size;
    return triangle(a, b, near + dice.point() * size);
}

/// Triangles from specks to a third of the scene, so that both kinds of split occur.
inline std::vector<Primitive> soup(Dice& dice, int count) {
    std::vector<Primitive> primitives;
    for (int i = 0; i < count; ++i) {
        const Vec3 near = dice.point();
        primitives.push_back(random_triangle(dice, near, dice.scale(1e-3F, 0.6F)));
    }
    return primitives;
}

/// Gives ids in an order that has nothing to do with the order of the list.
inline std::vector<Primitive> numbered(std::vector<Primitive> primitives) {
    for (uint32_t i = 0; i < primitives.size(); ++i) primitives[i].id = (i + 1) * 2654435761U;
    return primitives;
}

}  // namespace rekindle
