#include <gtest/gtest.h>

#include "bvh/geometry.h"
#include "scene/bvh/build.h"
#include "transport/trace.h"

namespace rekindle {
namespace {

/// A closed convex mesh: a cube whose faces are grids, with each corner moved by `place`.
template <class Place>
std::vector<Primitive> closed_mesh(int cells, const Place& place) {
    std::vector<Primitive> triangles;
    for (int face = 0; face < 6; ++face) {
        const auto corner = [&](int i, int j) {
            const auto along = [&](int k) { return float(2 * k - cells) / float(cells); };
            return place(Dice::unit(face % 3) * (face < 3 ? 1.0F : -1.0F) +
                         Dice::unit((face + 1) % 3) * along(i) +
                         Dice::unit((face + 2) % 3) * along(j));
        };
        for (int i = 0; i < cells; ++i) {
            for (int j = 0; j < cells; ++j) {
                triangles.push_back(triangle(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)));
                triangles.push_back(triangle(corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)));
            }
        }
    }
    return numbered(triangles);
}

/// Counts the rays from inside, aimed at corners and edges, that hit nothing.
template <class Place>
int escapes(const Place& place_surface, const auto& place_origin) {
    const std::vector<Primitive> mesh = closed_mesh(8, place_surface);
    const Bvh bvh = build_bvh(mesh);
    Dice dice(1);
    int count = 0;
    for (const Primitive& p : mesh) {
        for (const Vec3 inside : {Vec3{}, dice.grid_point() * 0.5F, dice.point() * 0.5F}) {
            const Vec3 origin = place_origin(inside);
            const float t = dice.between(0, 1);
            for (const Vec3 target : {p.a, p.b, p.c, lerp(p.a, p.b, 0.5F), lerp(p.a, p.b, t),
                                      lerp(p.b, p.c, t), lerp(p.c, p.a, t)}) {
                const Ray ray{origin, normalize(target - origin), infinity};
                for (const Query query : {Query::ClosestHit, Query::AnyHit}) {
                    count += trace<feature::none>(bvh.view(), ray, query).found() ? 0 : 1;
                }
            }
        }
    }
    return count;
}

TEST(Watertight, NoRayEscapesACube) {
    const auto same = [](Vec3 p) { return p; };
    EXPECT_EQ(escapes(same, same), 0);
}

TEST(Watertight, NoRayEscapesABallOfAnySizeOrPlace) {
    for (const float radius : {1.0F, 1e-2F, 1e-4F}) {
        const auto move = [&](Vec3 p) { return Vec3{0.7F, -0.9F, 0.3F} + p * radius; };
        EXPECT_EQ(escapes([&](Vec3 p) { return move(normalize(p)); }, move), 0) << radius;
    }
}

TEST(Watertight, NoRayEscapesASphere) {
    const Bvh bvh = build_bvh(numbered({sphere({0, 0, 0}, 1)}));
    Dice dice(2);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 inside = dice.direction() * (1 - dice.scale(1e-5F, 1));
        const Ray ray{inside, dice.direction(), infinity};
        const Hit hit = trace<feature::all>(bvh.view(), ray, Query::ClosestHit);
        ASSERT_TRUE(hit.found());
        ASSERT_NEAR(length(fma(ray.direction, hit.t, inside)), 1, 1e-6F);
    }
}

TEST(Watertight, NoRayEscapesATiltedNeedleOfSlivers) {
    const Frame frame = Frame::around(normalize(Vec3{1, 2, 3}));
    const auto stretch = [&](Vec3 p) { return frame.to_world(p * Vec3{1e-3F, 1e-2F, 1}); };
    EXPECT_EQ(escapes(stretch, stretch), 0);
}

}  // namespace
}  // namespace rekindle
