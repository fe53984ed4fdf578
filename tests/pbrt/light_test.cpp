#include <random>

#include "import/pbrt/sky.h"
#include "pbrt/pbrt_test.h"

namespace rekindle::test {
namespace {

class PbrtLight : public PbrtTest {
protected:
    /// The irradiance of the unit square's centre, as a white surface shows it.
    double irradiance(const std::string& light) const {
        const std::string narrow =
            "Translate -.5 -.5 0 Rotate 180 1 0 0 Translate 0 -1 -.001 "
            "Camera 'orthographic' 'float screenwindow' [-.01 .01 -.01 .01] ";
        const std::string world = fmt::format(
            "Material 'diffuse' 'float reflectance' 1 {} Material 'diffuse' 'float reflectance' 0 "
            "Translate .5 .5 0 {}",
            square, light);
        return half_turn * luminance(render(world, narrow, 1, 4096).pixels[0]);
    }
};

/// The direction of a point of the equal-area square, which the reader maps the other way.
Vec3d direction_in_square(double s, double t) {
    const double u = 2 * s - 1;
    const double v = 2 * t - 1;
    const double inside = 1 - std::abs(u) - std::abs(v);
    const double r = 1 - std::abs(inside);
    const double angle = ((std::abs(v) - std::abs(u)) / r + 1) * half_turn / 4;
    const double across = r * std::sqrt(2 - r * r);
    return {std::copysign(std::cos(angle), u) * across, std::copysign(std::sin(angle), v) * across,
            std::copysign(1 - r * r, inside)};
}

TEST_F(PbrtLight, EachKindHasItsClosedForm) {
    write_pfm("white.pfm", 1, {2});
    const std::string down = " 'point3 from' [0 0 2] 'point3 to' [0 0 0] ";
    const std::string overhead = "Translate 0 0 2 Rotate 180 1 0 0 ";
    const std::vector<std::pair<std::string, double>> cases{
        {"LightSource 'point' 'point3 from' [0 0 2] 'rgb I' [2 2 2] 'float scale' 4", 2},
        {"LightSource 'point' 'point3 from' [0 0 2] 'float power' 16", 1 / half_turn},
        {overhead + "LightSource 'goniometric' 'string filename' 'white.pfm'", 0.5},
        {"LightSource 'spot' 'blackbody I' 2700" + down, 0.25},
        {"LightSource 'spot' 'float power' 4 'float coneangle' 60 'float conedeltaangle' 0" + down,
         1 / half_turn},
        {overhead + "LightSource 'projection' 'string filename' 'white.pfm'", 0.5},
        {"LightSource 'distant' 'spectrum L' [400 70 700 20] 'float illuminance' 3" + down, 3},
        {"LightSource 'distant' 'spectrum L' 'stdillum-F2' 'point3 from' [0 1 2]", std::sqrt(0.5)},
        {"LightSource 'infinite' LightSource 'infinite' 'float illuminance' 2", half_turn + 2},
        {"LightSource 'infinite' 'string filename' 'white.pfm' 'float scale' 2", 4 * half_turn},
        {"LightSource 'infinite' 'string filename' 'white.pfm' 'float illuminance' 1", 2},
        {overhead + "AreaLightSource 'diffuse' 'rgb L' [5 5 5] Shape 'disk'", half_turn},
        {overhead + "AreaLightSource 'diffuse' 'float power' 16 Shape 'sphere'", 1 / half_turn},
        {"Translate 0 0 2 AreaLightSource 'diffuse' 'bool twosided' true Shape 'disk'",
         half_turn / 5}};
    for (const auto& [light, expected] : cases)
        EXPECT_NEAR(irradiance(light) / expected, 1, 0.02) << light;
}

TEST_F(PbrtLight, TheFilmsSpeedAndTheShutterScaleTheImage) {
    const SceneDescription scene =
        load(white_sky, "Film 'rgb' 'float iso' 400 Camera 'perspective' 'float shutterclose' .5");
    EXPECT_TRUE(near_rgb(scene.sky.value_or(Sky{}).radiance, {2, 2, 2}));
    const SceneDescription balanced =
        load(white_sky + "'blackbody L' 4000", "Film 'rgb' 'float whitebalance' 4000");
    EXPECT_TRUE(near_rgb(balanced.sky.value_or(Sky{}).radiance, {1, 1, 1}, 0.08));
}

TEST_F(PbrtLight, SpectraAndColourSpacesBecomeRec709) {
    const auto colour = [&](const std::string& before, const std::string& value) {
        return load(before + white_sky + value).sky.value_or(Sky{}).radiance;
    };
    EXPECT_TRUE(near_rgb(colour("", "'spectrum L' 'stdillum-D65'"), {1, 1, 1}, 1e-3));
    EXPECT_TRUE(near_rgb(colour("", "'blackbody L' 2856"),
                         to_double(colour("", "'spectrum L' 'stdillum-A'")), 0.02));
    write("a.spd", "# flat\n300 7\n900 7\n");
    EXPECT_TRUE(near_rgb(colour("", "'spectrum L' 'a.spd'"), {1.205, 0.948, 0.909}, 0.005));
    for (const char* space : {"srgb", "dci-p3", "rec2020", "aces2065-1"}) {
        EXPECT_TRUE(near_rgb(colour(fmt::format("ColorSpace '{}'", space), "'rgb L' [2 2 2]"),
                             {2, 2, 2}, 1e-4));
    }
    EXPECT_TRUE(
        near_rgb(colour("ColorSpace 'rec2020'", "'rgb L' [.6274 .0691 .0164]"), {1, 0, 0}, 1e-3));
}

TEST_F(PbrtLight, SkiesLieAsInPbrtWithEitherHandedness) {
    // Each map shows a linear function of the direction.
    const Vec3d slope{0.2, 0.4, 0.8};
    constexpr int side = 32;
    std::vector<float> equal_area;
    std::vector<float> longitudes;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < 2 * side; ++x) {
            const Vec3d d = Transform::rotate({0, 0, 1}, (x + 0.5) * 180 / side)
                                .vector(Transform::rotate({0, 1, 0}, (y + 0.5) * 180 / side).z);
            longitudes.push_back(float(1 + dot(slope, d)));
            if (x < side)
                equal_area.push_back(
                    float(1 + dot(slope, direction_in_square((x + 0.5) / side, (y + 0.5) / side))));
        }
    }
    write_pfm("new.pfm", side, equal_area);
    write_pfm("old.pfm", 2 * side, longitudes);
    std::mt19937 random(1);
    const auto coordinate = [&] { return double(random() % 200) - 99.5; };
    for (int trial = 0; trial < 24; ++trial) {
        const Vec3d d = normalize(Vec3d{coordinate(), coordinate(), coordinate()});
        const std::string view = fmt::format(
            "Scale {} 1 1 LookAt 0 0 0 {} {} {} 0 1 0 Camera 'perspective' 'float fov' 1",
            trial % 2 == 0 ? 1 : -1, d.x, d.y, d.z);
        for (const char* map : {"'string filename' 'new.pfm'", "'string mapname' 'old.pfm'"}) {
            EXPECT_NEAR(mean(render("Rotate 90 0 0 1" + white_sky + map, view, 1, 4)),
                        1 + dot(slope, {d.y, -d.x, d.z}), 0.025)
                << map << view;
        }
    }
}

TEST(EqualAreaSky, ASunOfOnePixelKeepsItsPower) {
    constexpr int side = 64;
    std::mt19937 random(2);
    for (int trial = 0; trial < 20; ++trial) {
        const size_t x = 20 + random() % 24;
        const size_t y = 20 + random() % 24;
        std::vector<float> values(size_t(side) * side);
        values[y * side + x] = 1;
        const double height =
            direction_in_square((double(x) + 0.5) / side, (double(y) + 0.5) / side).z;
        const double shed =
            pbrt::upward_illuminance(pbrt::unfold_equal_area({side, side, 1, values}));
        EXPECT_NEAR(shed / (height * 4 * half_turn / (side * side)), 1, 0.05) << x << ", " << y;
    }
}

TEST_F(PbrtLight, AProjectorThrowsItsPictureUprightAndNothingAround) {
    write_pfm("a.pfm", 2, {1, 2, 3, 4});
    // From afar, the picture covers the square's middle. The projector's x is the world's −x.
    const std::string world = fmt::format(
        "Material 'diffuse' 'float reflectance' 1 {} Translate .5 .5 100 Rotate 180 0 1 0 "
        "LightSource 'projection' 'string filename' 'a.pfm' 'float fov' {} 'float scale' {}",
        square, 2 * std::atan(0.0025) / radians(1), 1e4 * half_turn);
    EXPECT_TRUE(shows(render(world, above_square, 4),
                      {0, 0, 0, 0, 0, 2, 1, 0, 0, 4, 3, 0, 0, 0, 0, 0}, 0.02));
    EXPECT_TRUE(shows(render(world, std::string("Scale -1 1 1 ") + above_square, 4),
                      {0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0, 0, 0, 0, 0}, 0.02));
}

TEST_F(PbrtLight, AnInterfaceCastsNoShadow) {
    EXPECT_NEAR(irradiance("Translate 0 0 1 LightSource 'point' Material 'interface' Shape "
                           "'sphere' 'float radius' .5"),
                1, 0.01);
}

}  // namespace
}  // namespace rekindle::test
