// Whole renders of media, against closed forms.
#include <numbers>

#include "render/post_processor.h"
#include "render/rendering.h"
#include "scene/shapes.h"

namespace rekindle::test {
namespace {

constexpr Rgb coloured{0.3F, 1, 2.5F};

/// Its extinction rises evenly along z, and has the mean 1. It fills the cube from −1 to 1.
VoxelGrid ramp() {
    VoxelGrid grid{3, 2,  40,
                   1, {}, Transform::translate({-1, -1, -1}) * Transform::scale({2, 2, 2})};
    for (int z = 0; z < grid.depth; ++z)
        grid.values.insert(grid.values.end(), 6, (float(z) + 0.5F) / 20);
    return grid;
}

double phase_function(double g, double cosine) {
    return (1 - g * g) / (4 * std::numbers::pi * std::pow(1 + g * g - 2 * g * cosine, 1.5));
}

class Media : public DeviceTest {
protected:
    /// A narrow view down the z axis from z = 3.
    static SceneDescription from_above() {
        SceneDescription scene;
        scene.cameras = {{.projection = Projection::Orthographic,
                          .to_world = Transform::look_at({0, 0, 3}, {}, {0, 1, 0}) *
                                      Transform::scale({1e-3, 1e-3, 1})}};
        scene.add(MaskMaterial{scene.add(DiffuseMaterial{}), uniform(0)});
        return scene;
    }

    /// The cube from −1 to 1 holds the medium, and has no surface of its own.
    static SceneDescription cube_of(const Medium& medium) {
        SceneDescription scene = from_above();
        scene.media = {medium};
        scene.shapes = {{.geometry = make_cube({}), .material = 1, .interior = 0}};
        return scene;
    }

    Image render(const SceneDescription& scene, uint32_t spp, uint32_t depth = no_limit,
                 GuideMode guide = GuideMode::Off) {
        Options options = sized(4, 4, spp);
        options.max_depth = depth;
        options.guide = guide;
        const Rendering result = TestScene(device(), scene).render(options);
        EXPECT_EQ(result.report.rejected_samples, 0U);
        return result.image;
    }

    /// `expected(extinction)` gives each channel, for `coloured`.
    static void expect_colour(const Image& image, const auto& expected, double tolerance) {
        Vec3d total;
        for (const Rgb pixel : image.pixels) total = total + to_double(pixel);
        for (int channel = 0; channel < 3; ++channel) {
            const double right = expected(to_double(coloured)[channel]);
            EXPECT_NEAR(total[channel] / double(image.pixels.size()), right, tolerance * right)
                << "channel " << channel;
        }
    }
};
RK_ON_EACH_DEVICE(Media);

TEST_P(Media, ACameraInsideAShapeIsInItsMedium) {
    SceneDescription scene = cube_of({coloured, {}, splat(0)});
    scene.sky = Sky{};
    scene.shapes.push_back({make_rectangle(Transform::translate({0, 0, 0.7})), 0});
    scene.cameras[0].to_world.origin = {0, 0, 0.5};
    expect_colour(render(scene, 4), [](double sigma) { return std::exp(-1.5 * sigma); }, 0.002);
}

TEST_P(Media, DimTheSkyByBeersLaw) {
    for (const float albedo : {0.0F, 0.7F}) {
        for (const auto& density : {std::optional<VoxelGrid>(), std::optional(ramp())}) {
            SCOPED_TRACE(testing::Message() << albedo << (density ? " in a grid" : ""));
            SceneDescription scene = cube_of({coloured * 0.5F, density, splat(albedo)});
            scene.sky = Sky{};
            const bool exact = albedo == 0 && !density;
            expect_colour(
                render(scene, 8192, 1), [](double rate) { return std::exp(-rate); },
                exact ? 1e-4 : 0.02);
        }
    }
}

TEST_P(Media, DimShadowRaysByBeersLaw) {
    for (const auto& density : {std::optional<VoxelGrid>(), std::optional(ramp())}) {
        SceneDescription scene = cube_of({coloured * 0.5F, density, splat(0.5F)});
        scene.cameras[0].to_world.origin.z = -1.5;
        scene.shapes.push_back({make_rectangle(Transform::translate({0, 0, -2})), 0});
        scene.lights = {DirectionalLight{{0, 0, -1}, splat(2 * pi)}};
        expect_colour(
            render(scene, 8192, 2), [](double rate) { return std::exp(-rate); },
            density ? 0.015 : 1e-4);
    }
}

/// The sun is behind the camera, so light goes as far in as it comes out.
TEST_P(Media, ScatterTheSunOnce) {
    for (const float g : {0.0F, 0.6F, -0.4F}) {
        for (const auto& density : {std::optional<VoxelGrid>(), std::optional(ramp())}) {
            SceneDescription scene = cube_of({coloured, density, splat(0.8F), {}, g});
            scene.lights = {DirectionalLight{{0, 0, -1}}};
            const auto once = [&](double rate) {
                return 0.8 * phase_function(g, -1) * (1 - std::exp(-4 * rate)) / 2;
            };
            expect_colour(render(scene, 4096, 2), once, 0.015);
        }
    }
}

TEST_P(Media, ScatterALampOnceAroundACameraInFog) {
    SceneDescription scene = from_above();
    scene.media = {{coloured * 0.2F, {}, splat(0.5F), {}, 0.3F}};
    scene.camera_medium = 0;
    scene.lights = {PointLight{{1, 0, 1}}};
    const auto once = [](double rate) {
        constexpr double step = 0.01;
        double total = 0;
        for (int i = 0; i < 20'000; ++i) {
            const double t = (i + 0.5) * step, distance = std::hypot(1, 2 - t);
            total += std::exp(-0.2 * rate * (t + distance)) *
                     phase_function(0.3, (2 - t) / distance) / (distance * distance);
        }
        return 0.5 * 0.2 * rate * total * step;
    };
    expect_colour(render(scene, 2048, 2), once, 0.01);
}

TEST_P(Media, VanishInAWhiteFurnace) {
    const std::vector<std::optional<MaterialDescription>> skins{std::nullopt, DielectricMaterial{},
                                                                ThinDielectricMaterial{}};
    for (const auto& skin : skins) {
        for (const auto& density : {std::optional<VoxelGrid>(), std::optional(ramp())}) {
            SceneDescription scene = cube_of({coloured, density, splat(1), {}, 0.5F});
            if (skin) scene.shapes[0].material = scene.add(*skin);
            scene.shapes.push_back(
                {Sphere{Transform::scale({0.4, 0.4, 0.4})}, scene.add(DiffuseMaterial{{}})});
            scene.sky = Sky{};
            for (const GuideMode guide : {GuideMode::Off, GuideMode::On}) {
                expect_colour(render(scene, 2048, no_limit, guide), [](double) { return 1; }, 0.03);
            }
        }
    }
}

/// Its paths take dozens of bounces, and some a thousand. Under a cap of 0.95 most pixels would be
/// far too dark, and a few far too bright.
TEST_P(Media, AWhiteCloudHasLittleNoise) {
    SceneDescription scene = cube_of({splat(20), {}, splat(1)});
    scene.sky = Sky{};
    for (const Rgb pixel : render(scene, 1024).pixels) EXPECT_NEAR(pixel.y, 1, 0.06);
}

TEST_P(Media, PathsEndInAWhiteFogWithNoEnd) {
    SceneDescription scene = from_above();
    scene.media = {{splat(1), {}, splat(1)}};
    scene.camera_medium = 0;
    scene.sky = Sky{};
    const Rendering result = TestScene(device(), scene).render(sized(4, 4, 64));
    EXPECT_EQ(mean(result.image), 0);
    EXPECT_NEAR(double(result.report.totals.closest_rays) / 1024, 22, 3);
}

TEST_P(Media, GiveTheImageItsAlpha) {
    for (const float albedo : {0.0F, 1.0F}) {
        Options options = sized(4, 4, 1024);
        options.transparent = true;
        const TestScene stage(device(), cube_of({splat(0.5F), {}, splat(albedo)}));
        RenderSession session = stage.session(options);
        session.render(1024);
        EXPECT_NEAR(mean(PostProcessor(session).alpha()), 1 - std::exp(-1), 0.005);
    }
}

TEST_P(Media, HaveTheSameBytesUnderEveryScheduler) {
    const auto cpu = open_device("cpu", 1);
    SceneDescription room = load_scene(source_path("tests/scenes/media.xml"));
    SceneDescription instanced = room;
    instanced.groups = {{{instanced.shapes.back()}}};
    instanced.instances = {{0, Transform::translate({0.1, 0.5, 0})},
                           {0, Transform::translate({0.6, 0.9, 0})}};
    for (const SceneDescription& scene :
         {room, instanced, load_scene(source_path("scenes/cloud.xml"))}) {
        const TestScene stage(device(), scene), reference(*cpu, scene);
        for (const GuideMode guide : {GuideMode::Off, GuideMode::On}) {
            Options options = sized(24, 17, 4);
            options.max_depth = 100;
            options.guide = guide;
            const Image expected = reference.render(options).image;
            EXPECT_GT(mean(expected), 0);
            for (const std::string_view kind : scheduler_names()) {
                EXPECT_TRUE(same_bytes(stage.render(under(kind, options)).image, expected)) << kind;
            }
        }
    }
}

TEST(Phase, SamplesFollowTheDensity) {
    constexpr int count = 200'000, bins = 10;
    const Vec3 onward = normalize(Vec3{1, -2, 2});
    for (const float g : {0.0F, 1e-5F, 0.85F, -0.5F}) {
        const PhaseFunction phase(g, onward);
        std::array<double, bins> seen{};
        for (uint32_t i = 0; i < count; ++i) {
            const BsdfSample next =
                phase.sample({unit_float(mix(2 * i + 1)), unit_float(mix(2 * i + 2))});
            const double cosine = dot(next.direction, onward);
            ASSERT_NEAR(next.pdf, phase_function(g, cosine), 1e-4 * next.pdf);
            ++seen.at(std::clamp(int((cosine + 1) / 2 * bins), 0, bins - 1));
        }
        double chi_squared = 0;
        for (int bin = 0; bin < bins; ++bin) {
            double expected = 0;
            for (int i = 0; i < 1000; ++i)
                expected += phase_function(g, (bin + (i + 0.5) / 1000) * 2 / bins - 1);
            expected *= count * 4 * std::numbers::pi / (1000 * bins);
            chi_squared += std::pow(seen.at(bin) - expected, 2) / expected;
        }
        EXPECT_LT(chi_squared, 27.9) << g;  // once in 1,000, with 9 degrees of freedom
    }
}

}  // namespace
}  // namespace rekindle::test
