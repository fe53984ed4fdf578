#include <gtest/gtest.h>

#include <random>

#include "core/vector.h"
#include "rekindle/geometry.h"

namespace rekindle {
namespace {

class Geometry : public testing::Test {
protected:
    Vec3d vector() { return {normal_(generator_), normal_(generator_), normal_(generator_)}; }
    Vec3 direction() { return to_float(normalize(vector())); }
    Transform transform() { return {vector(), vector(), vector(), vector()}; }

private:
    std::mt19937 generator_{1};
    std::normal_distribution<double> normal_;
};

void expect_near(Vec3d a, Vec3d b) { EXPECT_LT(length(a - b), 1e-12); }

void expect_right_handed_around(const Frame& frame, Vec3 z) {
    EXPECT_EQ(frame.z, z);
    EXPECT_LT(length(cross(frame.x, frame.y) - z), 1e-6F);
    const Vec3 v{0.6F, -0.48F, 0.64F};
    EXPECT_LT(length(frame.to_local(frame.to_world(v)) - v), 1e-6F);
}

TEST_F(Geometry, FramesAreOrthonormalAndRightHanded) {
    for (const Vec3 z : {Vec3{0, 0, 1}, {0, 0, -1}, {1, 0, -0.0F}, {0, 1, 0}, {1e-4F, 0, -1}}) {
        expect_right_handed_around(Frame::around(z), z);
    }
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 z = direction();
        expect_right_handed_around(Frame::around(z), z);
    }
}

TEST_F(Geometry, AFrameLeansTowardsItsTangent) {
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 z = direction();
        const Vec3 tangent = direction();
        const Frame frame = Frame::around(z, tangent * 1000);
        expect_right_handed_around(frame, z);
        EXPECT_GT(frame.to_local(tangent).x, 0);
        EXPECT_NEAR(frame.to_local(tangent).y, 0, 1e-6F);
    }
}

TEST_F(Geometry, AFrameSurvivesAUselessTangent) {
    const Vec3 z = direction();
    for (const Vec3 tangent : {splat(0), z, z * 3, splat(1e30F), splat(std::nanf(""))}) {
        expect_right_handed_around(Frame::around(z, tangent), z);
    }
}

TEST_F(Geometry, BoundsGrowFromEmpty) {
    Bounds bounds;
    bounds.extend(Bounds{});
    EXPECT_TRUE(bounds.empty());
    bounds.extend(Vec3{1, 2, 3});
    EXPECT_FALSE(bounds.empty());
    bounds.extend(Vec3{-1, 6, 3});
    EXPECT_EQ(bounds.size(), (Vec3{2, 4, 0}));
    EXPECT_EQ(bounds.centre(), (Vec3{0, 4, 3}));
}

TEST_F(Geometry, RotationsAreRightHanded) {
    expect_near(Transform::rotate({0, 0, 5}, 90).point({1, 0, 0}), {0, 1, 0});
    expect_near(Transform::rotate({1, 1, 1}, 120).point({1, 2, 3}), {3, 1, 2});
}

TEST_F(Geometry, AProductAppliesItsRightSideFirst) {
    expect_near((Transform::translate({1, 0, 0}) * Transform::scale({2, 3, 4})).point({1, 1, 1}),
                {3, 3, 4});
    for (int i = 0; i < 100; ++i) {
        const Transform outer = transform();
        const Transform inner = transform();
        const Vec3d p = vector();
        expect_near((outer * inner).point(p), outer.point(inner.point(p)));
    }
}

TEST_F(Geometry, NormalsStayPerpendicularAndOnTheirSide) {
    for (int i = 0; i < 100; ++i) {  // half of these transforms mirror
        const Transform map = transform();
        const Vec3d n = vector();
        EXPECT_NEAR(dot(map.normal(n), map.vector(cross(n, vector()))), 0, 1e-12);
        EXPECT_GT(dot(map.normal(n), map.vector(n)), 0);
    }
}

TEST_F(Geometry, LookAtPutsXToTheLeft) {
    const Transform camera = Transform::look_at({1, 2, 3}, {1, 2, -7}, {0, 2, 1});
    expect_near(camera.origin, {1, 2, 3});
    expect_near(camera.x, {-1, 0, 0});
    expect_near(camera.y, {0, 1, 0});
    expect_near(camera.z, {0, 0, -1});
    EXPECT_TRUE(is_finite(camera));
    EXPECT_FALSE(is_finite(Transform::look_at({1, 2, 3}, {1, 2, 3}, {0, 1, 0})));
    EXPECT_FALSE(is_finite(Transform::look_at({0, 0, 0}, {0, 5, 0}, {0, 1, 0})));
}

}  // namespace
}  // namespace rekindle
