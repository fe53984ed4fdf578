// Whole renders against closed forms, at every scale.
#include <numbers>

#include "render/rendering.h"
#include "scene/shapes.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

class Lighting : public DeviceTest {};
RK_ON_EACH_DEVICE(Lighting);

constexpr double half_turn = std::numbers::pi;
constexpr double albedo = 0.5;
constexpr MaterialId matte_grey = 0;
constexpr MaterialId black = 1;

Transform scaled(double factor) { return Transform::scale({factor, factor, factor}); }
Transform placed(Vec3d centre, double size) { return Transform::translate(centre) * scaled(size); }
Transform aimed(Vec3d from, Vec3d at = {}) { return Transform::look_at(from, at, {0, 1, 0}); }

/// No shapes yet, and an orthographic camera.
SceneDescription seen_from(const Transform& camera) {
    SceneDescription scene;
    scene.add(DiffuseMaterial{uniform(albedo)});
    scene.add(DiffuseMaterial{uniform(0)});
    scene.cameras = {{.projection = Projection::Orthographic, .to_world = camera}};
    scene.settings.filter = {PixelFilter::Box};
    return scene;
}

/// A close look at the origin of the plane z = 0.
SceneDescription floor_with(const std::vector<LightDescription>& lights,
                            const std::vector<Shape>& lamps = {}, std::optional<Sky> sky = {}) {
    SceneDescription scene = seen_from(aimed({0, 0, 0.1}) * Transform::scale({1e-3, 1e-3, 1}));
    scene.shapes = lamps;
    scene.shapes.push_back({make_rectangle(scaled(10)), matte_grey});
    scene.lights = lights;
    scene.sky = sky;
    return scene;
}

TEST_P(Lighting, EachLightGivesItsIrradiance) {
    const auto expect = [&](const char* name, const SceneDescription& scene, double irradiance) {
        const double radiance = mean(TestScene(device(), scene).render(sized(4, 4, 4096)).image);
        EXPECT_NEAR(radiance * half_turn / albedo, irradiance, 0.005 * irradiance) << name;
    };
    const Vec3d above{3, 0, 4};  // 5 away, at a cosine of 0.8
    const PointLight point{above, splat(50)};
    const DirectionalLight sun{{0, -4, -3}, splat(2)};
    const auto spot = [&](double degrees_off) {
        return SpotLight{aimed(above) * Transform::rotate({1, 0, 0}, degrees_off), uniform(50), 30,
                         10};
    };
    expect("point", floor_with({point}), 1.6);
    expect("point below", floor_with({PointLight{-above}}), 0);
    expect("spot's beam", floor_with({spot(5)}), 1.6);
    expect("spot's edge", floor_with({spot(25)}), 1.6 / 4);
    expect("outside the spot", floor_with({spot(31)}), 0);
    expect("directional", floor_with({sun}), 1.2);
    expect("constant", floor_with({}, {}, Sky{splat(3)}), 3 * half_turn);

    const Shape sphere{Sphere{placed({-3, 0, 4}, 2)}, black, uniform(7)};
    const double of_sphere = half_turn * 0.16 * 0.8;
    expect("sphere", floor_with({}, {sphere}), 7 * of_sphere);
    expect("dome", floor_with({}, {{Sphere{placed(above, 20), true}, black, uniform(2)}}),
           2 * half_turn);
    const Transform overhead = aimed({0, 0, 2}) * scaled(2);
    expect("disk", floor_with({}, {{Disk{overhead}, black, uniform(3)}}), 3 * half_turn / 2);
    expect("back of a disk", floor_with({}, {{Disk{overhead, true}, black, uniform(3)}}), 0);
    expect("square", floor_with({}, {{make_rectangle(overhead), black, uniform(3)}}),
           3 * std::sqrt(8.0) * std::atan(std::sqrt(0.5)));
    expect("all at once", floor_with({point, spot(25), sun}, {sphere}, Sky{splat(1)}),
           1.6 + 0.4 + 1.2 + 7 * of_sphere + (half_turn - of_sphere));

    SceneDescription mapped = floor_with({}, {}, Sky{splat(2), 0});
    mapped.bitmaps = {{2, 3, 1, std::vector<float>{0, 0, 1, 1, 2, 2}}};  // averages 1 over z > 0
    expect("map", mapped, 2 * half_turn);
}

/// Each kind of shape and light, with lengths and light in other units.
SceneDescription still_life(double unit, Vec3d origin, double brightness) {
    const Transform world = placed(origin, unit);
    SceneDescription scene = seen_from({});
    scene.cameras = {{.to_world = aimed(world.point({1, -6, 4}), origin),
                      .aperture_radius = 0.1 * unit,
                      .focus_distance = 7 * unit}};
    const auto light = [&](double value) { return splat(float(value * brightness)); };
    scene.shapes = {
        {make_rectangle(world * scaled(5)), matte_grey},
        {make_cube(world * placed({-1, 0, 0.6}, 0.5) * Transform::rotate({1, 2, 3}, 40)),
         matte_grey},
        {Sphere{world * placed({1, 0, 0.7}, 0.7)}, scene.add(DielectricMaterial{})},
        {Sphere{world * placed({0, -1, 0.3}, 0.1)}, black, Parameter{light(20)}},
        {Disk{world * aimed({2, 1, 3})}, black, Parameter{light(4)}},
        {make_rectangle(world * aimed({-3, 0, 2})), black, Parameter{light(2)}}};
    scene.lights = {PointLight{world.point({0, 2, 2}), light(3 * unit * unit)},
                    DirectionalLight{{1, 1, -2}, light(0.5)}};
    scene.sky = Sky{light(0.1)};
    return scene;
}

TEST_P(Lighting, UnitsAndPlaceChangeNothing) {
    const auto render = [&](double unit, Vec3d origin, double brightness) {
        const TestScene stage(device(), still_life(unit, origin, brightness));
        Image image = stage.render(sized(24, 16, 16)).image;
        for (Rgb& pixel : image.pixels) pixel *= float(1 / brightness);
        return image;
    };
    const Image reference = render(1, {}, 1);
    // The seed is the same, so only rounding differs, and the few paths that it sends elsewhere.
    const auto distance = [&](Image image) {
        for (size_t i = 0; i < image.pixels.size(); ++i) {
            image.pixels[i] = abs(image.pixels[i] - reference.pixels[i]);
        }
        return mean(image) / mean(reference);
    };
    EXPECT_TRUE(same_bytes(render(0x1p-20, {}, 1), reference));
    EXPECT_LT(distance(render(1e-6, {}, 1)), 0.002);
    EXPECT_LT(distance(render(1e3, {}, 1)), 0.002);
    EXPECT_LT(distance(render(1, {4.5e5, 5.4e6, 300}, 1)), 0.002);
    EXPECT_LT(distance(render(1, {}, 1e-9)), 0.002);
    EXPECT_LT(distance(render(1, {}, 1e12)), 0.002);
    EXPECT_LT(distance(render(1e-6, {}, 1e-9)), 0.002);
    EXPECT_LT(distance(render(1e6, {}, 1e12)), 0.002);
}

/// Every camera ray sees the sun's light, and every ray that leaves a convex shape escapes.
TEST_P(Lighting, NoSurfaceShadowsItself) {
    Uniform random(1);
    for (int trial = 0; trial < 60; ++trial) {
        const Vec3d axis{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const Transform tilt = Transform::rotate(axis, random.between(0, 360));
        const double size = std::pow(10, random.between(0, 4));
        const double cosine = trial % 2 == 0 ? 0.7 : 0.02;
        SceneDescription scene =
            seen_from(tilt * aimed({1, 0, 3}) * Transform::scale({0.005, 0.005, 1}));
        const std::array<Shape, 3> shapes{Shape{make_rectangle(tilt * scaled(size))},
                                          Shape{Disk{tilt * scaled(size)}},
                                          Shape{Sphere{tilt * placed({0, 0, -size}, size)}}};
        scene.shapes = {shapes.at(trial % 3)};
        scene.lights = {
            DirectionalLight{tilt.vector({0, std::sqrt(1 - cosine * cosine), -cosine})}};

        const Rendering result = TestScene(device(), scene).render(sized(24, 24, 1));
        EXPECT_EQ(result.report.totals.closest_rays, 2 * result.report.paths) << trial;
        const auto [darkest, brightest] = std::ranges::minmax(result.image.pixels, {}, &Rgb::x);
        EXPECT_NEAR(darkest.x * half_turn / albedo, cosine, 0.006) << trial;
        EXPECT_NEAR(brightest.x * half_turn / albedo, cosine, 0.006) << trial;
    }
}

TEST_P(Lighting, AnEmptySceneShowsItsSky) {
    const SceneDescription nothing = seen_from({});
    SceneDescription sky = nothing;
    sky.sky = Sky{splat(0.25F)};
    SceneDescription without_area = sky;
    without_area.shapes = {{make_rectangle(scaled(0)), matte_grey, uniform(1)}, {Mesh{}}};
    for (const auto& [scene, radiance] :
         {std::pair{nothing, 0.0}, {sky, 0.25}, {without_area, 0.25}, {floor_with({}), 0.0}}) {
        const TestScene stage(device(), scene);
        for (const std::string_view kind : scheduler_names()) {
            const Rendering result = stage.render(under(kind, sized(5, 3, 3)));
            EXPECT_EQ(mean(result.image), radiance) << kind;
            EXPECT_EQ(result.report.totals.shadow_rays, 0U) << kind;
        }
    }
}

TEST_P(Lighting, SamplesThatOverflowAreCountedAndNotAdded) {
    SceneDescription scene = seen_from(aimed({0, 0, 1}));
    scene.shapes = {{make_rectangle(placed({-1, 0, 0}, 1)), black, uniform(2)},
                    {make_rectangle(placed({1, 0, 0}, 1)), black, uniform(3e38F)}};
    const TestScene stage(device(), scene);
    for (const std::string_view kind : scheduler_names()) {
        const Rendering result = stage.render(under(kind, sized(2, 1, 50)));
        EXPECT_EQ(result.image.pixels, (std::vector{splat(2), splat(0)})) << kind;
        EXPECT_EQ(result.report.rejected_samples, 50U) << kind;
    }
}

}  // namespace
}  // namespace rekindle::test
