// Instances that share a tree must be the same geometry as copies of their shapes.
#include <gtest/gtest.h>
#include <omp.h>

#include <set>

#include "bvh/geometry.h"
#include "rekindle/error.h"
#include "scene/compiled_scene.h"
#include "scene/shapes.h"
#include "transport/contact.h"

namespace rekindle {
namespace {

/// A scene on the CPU, probed with rays that are given in world space.
class Probe {
public:
    explicit Probe(const SceneDescription& description) : scene(*cpu_, description) {}

    Ray ray(Vec3d origin, Vec3d direction) const {
        return {scene.space().point(origin), to_float(normalize(direction)), infinity};
    }

    Hit hit(const Ray& ray, Query query = Query::ClosestHit) const {
        return trace<feature::all>(scene.view().bvh, ray, query);
    }

    const Primitive& primitive(Hit hit) const { return scene.view().bvh.primitives[hit.primitive]; }

    Contact contact(const Ray& ray, Hit hit) const {
        const Surface& surface = scene.view().surfaces[primitive(hit).surface];
        return examine<feature::all>(scene.view(), primitive(hit), surface, ray, hit);
    }

    Vec3d in_world(Vec3 point) const {
        return to_double(point) * (1 / scene.space().scale) + scene.space().centre;
    }

private:
    std::unique_ptr<Device> cpu_ = open_device("cpu");

public:
    CompiledScene scene;
};

/// Its material reads texture coordinates and tangents.
SceneDescription with_group(const std::vector<Shape>& shapes) {
    SceneDescription scene;
    const Parameter board{.texture = scene.add(CheckerboardTexture{})};
    scene.add(DiffuseMaterial{board});
    scene.groups.push_back({shapes});
    return scene;
}

Transform random_turn(Dice& dice) {
    return Transform::rotate(to_double(dice.direction()), dice.between(0, 360));
}

/// Sheared, and mirrored half of the time.
Transform random_map(Dice& dice, float most_stretch) {
    const Vec3d stretch{dice.scale(1, most_stretch), 1, dice.below(2) == 0 ? 1.0 : -1.0};
    return random_turn(dice) * Transform::scale(stretch * (1 / stretch.x)) * random_turn(dice);
}

/// A group that is placed once is copied.
SceneDescription without_sharing(SceneDescription scene) {
    for (Instance& instance : scene.instances) {
        const ShapeGroup group = scene.groups[instance.group];
        instance.group = GroupId(scene.groups.size());
        scene.groups.push_back(group);
    }
    return scene;
}

TEST(Instances, AreWhereTheirCopiesWouldBe) {
    Dice dice(1);
    SceneDescription scene = with_group({{make_cube(Transform::translate({500, 0, 0}))},
                                         {Disk{Transform::translate({500, 0, 2})}}});
    scene.shapes.push_back({make_rectangle(Transform::scale({9, 9, 9}))});
    for (int i = 0; i < 300; ++i) {
        scene.instances.push_back(
            {0, Transform::translate(to_double(dice.point() * 8)) * random_map(dice, 4) *
                    Transform::translate({-500, 0, 0})});
    }
    const Probe shared(scene);
    const Probe copied(without_sharing(scene));
    ASSERT_TRUE(has_any(shared.scene.features(), feature::instances));
    ASSERT_FALSE(has_any(copied.scene.features(), feature::instances));
    EXPECT_EQ(shared.scene.primitive_count(), 2U + 13);

    int hits = 0;
    int disagreements = 0;
    for (int i = 0; i < 20'000; ++i) {
        const Vec3d origin = to_double(dice.point() * 9);
        const Vec3d direction = to_double(dice.direction());
        const Ray ray = shared.ray(origin, direction);
        const Ray twin = copied.ray(origin, direction);
        const Hit hit = shared.hit(ray);
        const Hit expected = copied.hit(twin);
        ASSERT_EQ(shared.hit(ray, Query::AnyHit).found(), hit.found());
        if (!hit.found() || !expected.found()) {
            disagreements += hit.found() != expected.found();
            continue;
        }
        ++hits;
        EXPECT_FALSE(
            shared.hit({ray.origin, ray.direction, hit.t * 0.999F}, Query::AnyHit).found());
        const Contact a = shared.contact(ray, hit);
        const Contact b = copied.contact(twin, expected);
        const Vec3d gap =
            shared.in_world(a.location.position) - copied.in_world(b.location.position);
        const float scale = float(shared.scene.space().scale / copied.scene.space().scale);
        const Vec2 slip = a.point.uv - b.point.uv;
        disagreements +=
            length(gap) > 2e-3 || abs(hit.t - expected.t * scale) > 0.02F ||
            length(a.point.normal - b.point.normal) > 1e-3F ||
            length(a.point.dp_du - b.point.dp_du * scale) > 0.01F * length(a.point.dp_du) ||
            abs(slip.x) + abs(slip.y) > 0.01F;
    }
    EXPECT_GT(hits, 5000);
    EXPECT_LE(disagreements, 5) << "rounding explains only a few, at edges";
}

TEST(Instances, StretchASphereIntoAnEllipsoid) {
    SceneDescription scene = with_group({{Sphere{}}});
    scene.instances = {{0, Transform::scale({-3, 1, 1})}};
    const Probe probe(scene);
    const Ray ray = probe.ray({1.8, 5, 0}, {0, -1, 0});
    const Contact contact = probe.contact(ray, probe.hit(ray));
    EXPECT_LT(length(probe.in_world(contact.location.position) - Vec3d{1.8, 0.8, 0}), 1e-5);
    EXPECT_LT(length(contact.point.normal - normalize(Vec3{1.8F / 9, 0.8F, 0})), 1e-5);
}

/// Outwards a ray escapes a convex solid, and inwards it meets the far side from behind.
void expect_rays_to_leave(const Shape& solid, double distance, float most_stretch) {
    Dice dice(2);
    SceneDescription scene = with_group({solid});
    const Vec3d map_origin{4e8, -2e7, 1e6};
    for (int i = 0; i < 2; ++i) {
        const Vec3d place = map_origin + Vec3d{0.3, 0.5, 0.8} * (i == 0 ? distance : -distance);
        scene.instances.push_back(
            {0, Transform::translate(place) * random_map(dice, most_stretch)});
    }
    const Probe probe(scene);
    for (int i = 0; i < 4000; ++i) {
        const Transform& to_world = scene.instances[i % 2].to_world;
        const Vec3d heading = to_double(dice.direction());
        const Ray ray =
            probe.ray(to_world.point(to_double(dice.point() * 0.5F)) - heading * 3, heading);
        const Hit hit = probe.hit(ray);
        ASSERT_EQ(hit.instance, uint32_t(i % 2));
        const Location here = probe.contact(ray, hit).location;
        ASSERT_LT(here.error / probe.scene.space().scale, 1e-5 * (distance + most_stretch));

        const Vec3 direction = dice.direction();
        const Ray next{here.off_surface(direction), direction, infinity};
        const Hit again = probe.hit(next);
        if (again.instance != hit.instance) continue;
        ASSERT_LT(dot(direction, here.normal), 0);
        ASSERT_NE(
            probe.primitive(again).kind == PrimitiveKind::Triangle ? again.primitive : no_primitive,
            hit.primitive);
    }
}

TEST(Instances, LetRaysLeaveTheirSurfaces) {
    for (const double distance : {4.0, 3000.0}) {
        for (const float stretch : {1.01F, 100.0F}) {
            SCOPED_TRACE(testing::Message() << distance << ' ' << stretch);
            expect_rays_to_leave({make_cube({})}, distance, stretch);
            expect_rays_to_leave({Sphere{}}, distance, stretch);
        }
    }
}

TEST(Instances, DecideTiesByPrimitiveAndThenByInstance) {
    Dice dice(3);
    SceneDescription scene = with_group({{make_cube({})}});
    scene.groups.push_back(scene.groups[0]);
    const Transform to_world = random_map(dice, 3);
    for (int i = 0; i < 40; ++i) scene.instances.push_back({GroupId(1 - i % 2), to_world});
    const Probe probe(scene);
    for (int i = 0; i < 1000; ++i) {
        const Hit hit = probe.hit(probe.ray({}, to_double(dice.direction())));
        ASSERT_EQ(hit.instance, 0U);
        ASSERT_EQ(probe.primitive(hit).surface, 0U);
    }
}

TEST(Instances, HaveOneTreeAtAnyThreadCount) {
    Dice dice(4);
    SceneDescription scene = with_group({{make_cube({})}});
    for (int i = 0; i < 10'000; ++i) {
        scene.instances.push_back({0, Transform::translate(to_double(dice.point() * 50))});
    }
    const int usual = omp_get_max_threads();
    const auto leaf_order = [&](int threads) {
        const auto cpu = open_device("cpu", threads);
        omp_set_num_threads(threads);
        const CompiledScene compiled(*cpu, scene);
        omp_set_num_threads(usual);
        std::vector<uint32_t> ids(scene.instances.size());
        for (size_t i = 0; i < ids.size(); ++i) ids[i] = compiled.view().bvh.primitives[i].id;
        return ids;
    };
    const std::vector<uint32_t> order = leaf_order(1);
    EXPECT_EQ(order, leaf_order(3));
    EXPECT_EQ(std::set(order.begin(), order.end()).size(), order.size()) << "none is cut in two";
}

TEST(Instances, AreCopiedIfTheyEmitOrAreFlatAndDroppedIfTheyVanish) {
    SceneDescription scene = with_group({{make_cube({})}, {Disk{}, 0, uniform(1)}});
    for (const Vec3d size : {Vec3d{1, 1, 1}, {2, 2, 2}, {1, 1, 0}, {0, 0, 0}}) {
        scene.instances.push_back({0, Transform::scale(size)});
    }
    const Probe probe(scene);
    EXPECT_EQ(probe.scene.view().lights.area_count, 3U);
    EXPECT_EQ(probe.scene.primitive_count(), 12U + 3 + 4);

    scene.groups[0].shapes = {{Sphere{}, 0, uniform(1)}};
    EXPECT_THROW(Probe{scene}, InputError);
}

TEST(Instances, RefuseToCopyAHugeLampManyTimes) {
    Mesh lamp = make_rectangle({});
    lamp.triangles.resize(10'000);
    SceneDescription scene = with_group({{lamp, 0, uniform(1)}});
    scene.instances.resize(10'000);
    EXPECT_THROW(Probe{scene}, InputError);
}

}  // namespace
}  // namespace rekindle
