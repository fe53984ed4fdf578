// Multiple importance sampling is unbiased only if a ray that finds a light by itself is given the
// density with which next-event estimation would have chosen it.
#include "scene/compiled_scene.h"
#include "scene/shapes.h"
#include "support/chi_squared.h"
#include "transport/path.h"

namespace rekindle::test {
namespace {

constexpr Features everything = feature::all;

/// The lights of a scene, as seen from the world's origin.
class Viewpoint {
public:
    explicit Viewpoint(const SceneDescription& description)
        : scene_(*cpu_, description), origin_(scene_.space().point({})) {}

    /// Gives nothing where sampling fails, or where a shape hides the sky.
    std::optional<LightSample> sample(Vec2 u) const {
        const RandomPair random{uint32_t(u.x * 0x1p32F), uint32_t(u.y * 0x1p32F)};
        const LightSample light = sample_light<everything>(scene_.view(), origin_, random);
        if (!(light.pdf > 0) || (light.distant && hit(light.direction).found())) return {};
        return light;
    }

    Emission find(Vec3 direction) const {
        const SceneView& view = scene_.view();
        const Ray ray{origin_, direction, infinity};
        const Hit first = hit(direction);
        if (!first.found()) {
            return view.lights.has_sky ? sky_emission(view.lights, direction) : Emission{};
        }
        const Primitive& primitive = view.bvh.primitives[first.primitive];
        const Surface& surface = view.surfaces[primitive.surface];
        const SurfacePoint point = describe<everything>(
            primitive, surface, view.attributes, locate<everything>(primitive, ray, first.t));
        return surface_emission<everything>(view, primitive, surface, point, ray, first.t);
    }

private:
    Hit hit(Vec3 direction) const {
        return trace<everything>(scene_.view().bvh, {origin_, direction, infinity},
                                 Query::ClosestHit);
    }

    std::unique_ptr<Device> cpu_ = open_device("cpu");
    CompiledScene scene_;
    Vec3 origin_;
};

/// No light of the scene may hide the front of another shape.
void expect_consistent(const SceneDescription& scene) {
    const Viewpoint view(scene);
    int samples = 0;
    int disagreements = 0;
    const auto sample = [&](Vec2 u, float /*extra*/) -> std::optional<Vec3> {
        const std::optional<LightSample> light = view.sample(u);
        if (!light) return {};
        const Emission found = view.find(light->direction);
        const bool agree =
            abs(found.pdf / light->pdf - 1) < 0.01F &&
            length(light->weight * light->pdf - found.radiance) <= 0.01F * length(found.radiance);
        ++samples;
        disagreements += agree ? 0 : 1;
        return light->direction;
    };
    const auto pdf = [&](Vec3 direction) { return view.find(direction).pdf; };
    EXPECT_TRUE(passes_chi_squared(sample, pdf, {.samples = 50'000, .rings = 12}));
    EXPECT_GT(samples, 10'000);
    EXPECT_LE(disagreements, samples / 2000) << "rounding explains only a few, at edges";
}

SceneDescription lit_by(const std::vector<Shape>& lamps) {
    SceneDescription scene;
    scene.add(DiffuseMaterial{});
    scene.shapes = lamps;
    return scene;
}

/// At `centre`, with z tilted by 20° from the way to the origin.
Transform facing(Vec3d centre, Vec3d size) {
    return Transform::look_at(centre, {}, {0, 1, 0}) * Transform::rotate({1, 1, 0}, 20) *
           Transform::scale(size);
}

TEST(Lights, Triangles) {
    Mesh uneven = make_rectangle(facing({1, 0, 2}, {1, 2, 1}));
    uneven.positions[0] = uneven.positions[0] * 0.7 + uneven.positions[1] * 0.3;
    expect_consistent(lit_by({{uneven, 0, uniform(1)}}));
}

TEST(Lights, AMeshFromInside) {
    Mesh room = make_cube(facing({0.3, 0.2, 0.1}, {1, 1.5, 2}));
    flip_mesh(room);
    expect_consistent(lit_by({{room, 0, Parameter{{1, 2, 3}}}}));
}

TEST(Lights, Disks) {
    expect_consistent(lit_by({{Disk{facing({1, 1, 1}, {2, 0.7, 1})}, 0, uniform(1)},
                              {Disk{facing({-1, 0, -1}, {1, 1, -1}), true}, 0, uniform(3)},
                              {Disk{facing({0, 9, -9}, {1, 1, 1}), true}, 0, uniform(1)}}));
}

TEST(Lights, SpheresFromOutside) {
    for (const double radius : {0.8, 2.9}) {
        const Sphere sphere{facing({1, 2, 2}, {radius, radius, radius})};
        expect_consistent(lit_by({{sphere, 0, uniform(1)}}));
    }
}

TEST(Lights, ASphereFromInside) {
    expect_consistent(lit_by({{Sphere{facing({1, 2, 2}, {5, 5, 5}), true}, 0, uniform(1)}}));
}

TEST(Lights, ACylinderFromInside) {
    const Cylinder tube{facing({0.3, 0.2, -1}, {2, 2, 3}), true};
    expect_consistent(lit_by({{tube, 0, uniform(1)}}));
}

/// The density has no bound at the outline, where no grid can integrate it. But the mean of its
/// inverse must be the solid angle, which for a long tube is four times its half width.
TEST(Lights, ACylinderFromOutside) {
    const Transform to_world = Transform::rotate({1, 2, 3}, 50) *
                               Transform::translate({2, 0, -40}) * Transform::scale({-1, 1, 80});
    const Viewpoint view(lit_by({{Cylinder{to_world}, 0, uniform(1)}}));
    constexpr int side = 400;
    double solid_angle = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const auto light = view.sample(Vec2{row + 0.5F, column + 0.5F} * (1.0F / side));
            if (!light) continue;
            solid_angle += 1 / (double(light->pdf) * side * side);
            if (light->pdf > 0.2F) continue;  // at grazing angles, rounding decides the cosine
            ASSERT_NEAR(view.find(light->direction).pdf, light->pdf, 0.01 * light->pdf);
        }
    }
    EXPECT_NEAR(solid_angle, 4 * std::asin(0.5), 0.005);
}

TEST(Lights, AConstantSky) {
    SceneDescription scene;
    scene.sky = Sky{{1, 2, 3}};
    expect_consistent(scene);
}

/// Random colours with one bright texel.
Bitmap sky_map(int width, int height) {
    Uniform random(3);
    std::vector<float> values(size_t(width) * height * 3);
    for (float& value : values) value = square(random.next());
    values[values.size() / 3] = 20;
    return {width, height, 3, values};
}

TEST(Lights, SkyMaps) {
    for (const auto& [width, height] : {std::pair{1, 1}, {2, 2}, {9, 5}}) {
        SCOPED_TRACE(width);
        SceneDescription scene;
        scene.bitmaps = {sky_map(width, height)};
        // The map's density peaks at its poles, so put them where the test integrates finely.
        scene.sky =
            Sky{splat(2), 0, Transform::rotate({0, 0, 1}, 25) * Transform::rotate({1, 0, 0}, 90)};
        expect_consistent(scene);
    }
}

TEST(Lights, OfSeveralKindsShareTheSamples) {
    SceneDescription scene = lit_by({{Sphere{facing({0, 0, 2}, {1, 1, 1})}, 0, uniform(5)},
                                     {Disk{facing({3, 0, 0}, {1, 1, 1})}, 0, uniform(0.1F)},
                                     {make_rectangle(facing({0, 1, -3}, {1, 1, 1})), 0}});
    scene.shapes[2].radiance = {splat(3), scene.add(CheckerboardTexture{})};
    scene.lights = {PointLight{{0, 5, 0}}, DirectionalLight{}};
    scene.sky = Sky{};
    expect_consistent(scene);
}

}  // namespace
}  // namespace rekindle::test
