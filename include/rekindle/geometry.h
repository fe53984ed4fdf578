// Vectors, colours and transforms. Positions are doubles, so that map coordinates keep their
// detail.
#pragma once

#include <cmath>

namespace rekindle {

struct Vec2 {
    float x, y;
};

struct Vec3 {
    float x, y, z;

    constexpr float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// Linear Rec. 709 red, green and blue.
using Rgb = Vec3;

struct Vec3d {
    double x = 0, y = 0, z = 0;

    double operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    friend bool operator==(const Vec3d&, const Vec3d&) = default;
};

inline Vec3d operator-(Vec3d a) { return {-a.x, -a.y, -a.z}; }
inline Vec3d operator+(Vec3d a, Vec3d b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3d operator-(Vec3d a, Vec3d b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3d operator*(Vec3d a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline double dot(Vec3d a, Vec3d b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec3d a) { return std::sqrt(dot(a, a)); }
inline Vec3d normalize(Vec3d a) { return a * (1 / length(a)); }
inline Vec3d cross(Vec3d a, Vec3d b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline bool is_finite(Vec3d a) { return std::isfinite(a.x + a.y + a.z); }
inline Vec3 to_float(Vec3d a) { return {float(a.x), float(a.y), float(a.z)}; }
inline Vec3d to_double(Vec3 a) { return {a.x, a.y, a.z}; }

double radians(double degrees);

/// An affine map, given by the images of the three axes and of the origin.
struct Transform {
    Vec3d x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin = {};

    static Transform translate(Vec3d offset);
    static Transform scale(Vec3d factors);
    /// A right-handed rotation. The axis must not be zero.
    static Transform rotate(Vec3d axis, double degrees);
    /// Puts the origin at `eye`, with z towards `target` and x to the left, as Mitsuba does.
    /// The result is not finite if the eye is at the target or `up` is along the view.
    static Transform look_at(Vec3d eye, Vec3d target, Vec3d up);

    Vec3d vector(Vec3d v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3d point(Vec3d p) const { return vector(p) + origin; }
    /// The direction that the inverse transpose gives to `n`, not normalized.
    Vec3d normal(Vec3d n) const;
    double determinant() const { return dot(cross(x, y), z); }

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// Applies `inner` first.
Transform operator*(const Transform& outer, const Transform& inner);
bool is_finite(const Transform& transform);

}  // namespace rekindle
