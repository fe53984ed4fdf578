#include <gtest/gtest.h>

#include "bvh/geometry.h"
#include "scene/bvh/build.h"
#include "transport/box_test.h"

namespace rekindle {
namespace {

float distance(const Primitive& primitive, Vec3 origin, Vec3 direction) {
    return intersect_primitive<feature::all>(primitive, {origin, direction, infinity},
                                             RayAxes::across(direction));
}

bool misses(const Primitive& primitive, Vec3 origin, Vec3 direction) {
    return !(distance(primitive, origin, direction) > 0);
}

/// A direction that meets the frame's xy plane at 30° or more, from either side.
Vec3 steep_direction(Dice& dice, const Frame& frame) {
    Vec3 local = dice.point();
    local.z = copysign(1.0F, local.z);
    return normalize(frame.to_world(local));
}

TEST(Intersection, TrianglesGiveTheDistanceAndWeightsOfAKnownPoint) {
    Dice dice(1);
    for (int i = 0; i < 1000; ++i) {
        const Frame frame = Frame::around(dice.direction());
        const Vec3 a = dice.point(), u = frame.x * 2, v = frame.x + frame.y;
        const Primitive primitive = triangle(a, a + u, a + v);
        const float s = dice.between(-0.2F, 1), t = dice.between(-0.2F, 1);
        const Vec3 direction = steep_direction(dice, frame);
        const float expected = dice.between(0.1F, 5);
        const Vec3 origin = a + u * s + v * t - direction * expected;

        const Vec3 weights = triangle_weights(primitive, origin, RayAxes::across(direction));
        EXPECT_NEAR(weights.y / sum(weights), s, 1e-5F);
        EXPECT_NEAR(weights.z / sum(weights), t, 1e-5F);
        EXPECT_TRUE(misses(primitive, origin, -direction));
        if (s > 0 && t > 0 && s + t < 1) {
            EXPECT_NEAR(distance(primitive, origin, direction), expected, 1e-5F);
        } else {
            EXPECT_TRUE(misses(primitive, origin, direction));
        }
    }
}

TEST(Intersection, DisksGiveTheDistanceAndCoordinatesOfAKnownPoint) {
    Dice dice(2);
    for (int i = 0; i < 1000; ++i) {
        const Frame frame = Frame::around(dice.direction());
        const Primitive primitive = disk(dice.point(), frame.x * 2, frame.x + frame.y);
        const float s = dice.between(-1, 1), t = dice.between(-1, 1);
        const Vec3 point = primitive.a + primitive.b * s + primitive.c * t;
        const Vec3 direction = steep_direction(dice, frame);
        const float expected = dice.between(0.1F, 5);
        const Vec3 origin = point - direction * expected;

        EXPECT_NEAR(disk_coordinates(primitive, point).x, s, 1e-5F);
        EXPECT_NEAR(disk_coordinates(primitive, point).y, t, 1e-5F);
        EXPECT_TRUE(misses(primitive, origin, -direction));
        if (s * s + t * t < 1) {
            EXPECT_NEAR(distance(primitive, origin, direction), expected, 1e-5F);
        } else {
            EXPECT_TRUE(misses(primitive, origin, direction));
        }
    }
}

TEST(Intersection, SpheresGiveTheFirstRootAhead) {
    const Primitive ball = sphere({1, 2, 3}, 5);
    const Vec3 forward{0, 0, 1};
    // This line passes 3 from the centre, so it meets the sphere at z = 3 ± 4.
    EXPECT_FLOAT_EQ(distance(ball, {4, 2, -10}, forward), 9);
    EXPECT_FLOAT_EQ(distance(ball, {4, 2, 0}, forward), 7);
    EXPECT_FLOAT_EQ(distance(ball, {4, 2, 3}, forward), 4);
    EXPECT_FLOAT_EQ(distance(ball, {4, 2, 6}, forward), 1);
    EXPECT_TRUE(misses(ball, {4, 2, 8}, forward));
    EXPECT_TRUE(misses(ball, {6.01F, 2, -10}, forward));
}

TEST(Intersection, ATinyDistantSphereKeepsItsOutline) {
    const Primitive speck = sphere({0, 0, 1}, 1e-5F);
    EXPECT_NEAR(distance(speck, {0.6e-5F, 0, 0}, {0, 0, 1}), 1 - 0.8e-5F, 3e-7F);
    EXPECT_TRUE(misses(speck, {1.01e-5F, 0, 0}, {0, 0, 1}));
}

TEST(Intersection, RaysInAPrimitivesPlaneMissIt) {
    EXPECT_TRUE(misses(triangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), {-1, 0.25F, 0}, {1, 0, 0}));
    EXPECT_TRUE(misses(disk({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), {-2, 0.25F, 0}, {1, 0, 0}));
}

TEST(BoxTest, SimdAndScalarGiveTheSameMask) {
    Dice dice(3);
    const Bvh bvh = build_bvh(soup(dice, 500));
    int slots_hit = 0;
    for (int i = 0; i < 100000; ++i) {
        const BvhNode& node = bvh.nodes[dice.below(int(bvh.nodes.size()))];
        // Origins on the grid's planes and rays along its axes give ties, and zeros of both signs.
        const Vec3 cells = (i % 2 == 0 ? dice.grid_point() : dice.point()) * 160 - splat(120);
        const Vec3 offset = cells * node.cell();
        const Vec3 inverse = finite_inverse(i % 3 == 0 ? dice.axis_direction() : dice.direction());

        const float t_max = i % 7 < 3 ? infinity : dice.scale(1e-3F, 3);
        const Vec3 origin = node.origin - offset;
        const uint32_t mask = test_children_scalar(node, origin, inverse, t_max);
        ASSERT_EQ(test_children(node, origin, inverse, t_max), mask) << i;
        slots_hit += popcount(mask);
    }
    EXPECT_GT(slots_hit, 5000);
}

TEST(TriangleTest, SimdAndScalarAgreeEvenOnEdgesAndCorners) {
    Dice dice(4);
    int crossings = 0;
    for (int i = 0; i < 100000; ++i) {
        const Primitive face = triangle(dice.grid_point(), dice.grid_point(), dice.point());
        const Vec3 origin = dice.point() + splat(3);
        const Vec3 targets[] = {face.a, lerp(face.a, face.b, 0.5F), dice.point()};
        const RayAxes axes = RayAxes::across(normalize(targets[i % 3] - origin));
        const bool inside = is_inside(triangle_weights(face, origin, axes));
        ASSERT_EQ(crosses_triangle(face, origin, axes), inside) << i;
        crossings += inside ? 1 : 0;
    }
    EXPECT_GT(crossings, 5000);
}

}  // namespace
}  // namespace rekindle
