// What Mitsuba 0.5 and 0.6 scenes commonly name.
#include <numbers>

#include "import/daylight.h"
#include "import/import_test.h"

namespace rekindle::test {
namespace {

class OldScenes : public ImportTest {
protected:
    SceneDescription load(const std::string& body) const { return load_xml(body, "0.6.0"); }

    SceneDescription load_texture(const std::string& type, const std::string& inside) const {
        return load(constant_sky +
                    "<shape type='cube'><bsdf type='diffuse'><texture name='reflectance' " +
                    "type='" + type + "'>" + inside + "</texture></bsdf></shape>");
    }
};

struct SkyLight {
    double irradiance = 0;  ///< the luminous one, on the map's horizontal plane
    Vec3d brightest;        ///< in the world
};

SkyLight measure(const SceneDescription& scene) {
    const Bitmap& map = scene.bitmaps.at(scene.sky.value().map.value());
    const auto& values = std::get<std::vector<float>>(map.values);
    const double step = 2 * std::numbers::pi / map.width;
    SkyLight light;
    float most = 0;
    for (int row = 0; row < map.height / 2; ++row) {
        for (int column = 0; column < map.width; ++column) {
            const float* rgb = &values.at(size_t{3} * (row * map.width + column));
            const float value = luminance({rgb[0], rgb[1], rgb[2]});
            const double down = row * step;
            const double around = (column + 0.5) * step;
            light.irradiance += value * cos(down) * sin(down) * step * step;
            if (value <= most) continue;
            most = value;
            light.brightest = scene.sky->to_world.vector(
                {sin(down) * sin(around), cos(down), -sin(down) * cos(around)});
        }
    }
    return light;
}

// The figures in the next two tests are those of Mitsuba 3.9.1's `sunsky`.
TEST_F(OldScenes, TheSunStandsWhereMitsubaPutsIt) {
    using namespace std::chrono;
    EXPECT_TRUE(near(sun_direction(2010y / 7 / 10, 6, 35.6894, 139.6917),
                     {-0.69175, 0.72031, 0.05139}, 5e-4));
    EXPECT_TRUE(
        near(sun_direction(2024y / 1 / 15, 8, -33.9, 18.4), {0.64626, 0.75947, -0.07452}, 5e-4));
    EXPECT_TRUE(
        near(measure(load("<emitter type='sun'/>")).brightest, {-0.692, 0.720, 0.051}, 0.02));
    EXPECT_TRUE(
        near(measure(load_xml("<emitter type='sunsky'/>")).brightest, {0.051, 0.692, 0.720}, 0.02));
    const auto turned =
        load(R"(<emitter type='sunsky'><vector name='sunDirection' x='3' y='0' z='4'/>
        <transform name='toWorld'><rotate x='1' angle='90'/></transform></emitter>)");
    EXPECT_TRUE(near(measure(turned).brightest, {0.6, 0, 0.8}, 0.02));
}

TEST_F(OldScenes, DaylightIsAboutAsBrightAsMitsubas) {
    struct Case {
        const char *hour, *turbidity;
        double sun, sky;
    };
    for (const Case& known : {Case{"15", "3", 0.8936, 0.2398}, Case{"8", "3", 0.7647, 0.2296},
                              Case{"12", "6", 1.1757, 0.4119}, Case{"18", "3", 0.1176, 0.1296}}) {
        const auto irradiance = [&](const std::string& type) {
            return measure(load("<emitter type='" + type + "'><float name='hour' value='" +
                                known.hour + "'/><float name='turbidity' value='" +
                                known.turbidity + "'/></emitter>"))
                .irradiance;
        };
        const bool low = known.sun < 0.5;
        EXPECT_NEAR(irradiance("sky") / known.sky, 1, 0.3) << known.hour;
        EXPECT_NEAR(irradiance("sunsky") / (known.sun + known.sky), 1, low ? 0.35 : 0.15);
    }
}

TEST_F(OldScenes, TheSunsSizeLeavesItsPowerAlone) {
    const auto sun = [&](const std::string& size) {
        return load("<emitter type='sun'><float name='sunRadiusScale' value='" + size +
                    "'/><vector name='sunDirection' x='3' y='4' z='0'/></emitter>");
    };
    const SceneDescription point = sun("0");
    EXPECT_FALSE(point.sky);
    const auto& light = std::get<DirectionalLight>(point.lights.at(0));
    EXPECT_TRUE(near(light.direction, {-0.6, -0.8, 0}));
    EXPECT_NEAR(measure(sun("15")).irradiance / luminance(light.irradiance), 0.8, 0.005);
}

TEST_F(OldScenes, EachApproximationIsOneWarning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<shape type='cube'/>", "a sun and a sky were added"},
        {"<emitter type='sunsky'><spectrum name='albedo' value='0.15'/></emitter>", "Preetham"},
        {constant_sky + R"(<integrator type='pssmlt'><boolean name='bidirectional' value='true'/>
            <float name='pLarge' value='0.3'/></integrator>)",
         "\"pssmlt\""},
        {constant_sky + R"(<integrator type='irrcache'><integer name='resolution' value='14'/>
            <integrator type='path'/></integrator>)",
         "\"irrcache\""},
        {constant_sky +
             R"(<sensor type='perspective'><film type='mfilm'><integer name='digits' value='4'/>
            </film><sampler type='halton'><integer name='scramble' value='-1'/></sampler></sensor>)",
         "\"mfilm\""},
        {constant_sky + R"(<sensor type='perspective'><film type='ldrfilm'><rfilter type='mitchell'>
            <float name='B' value='0.3'/></rfilter></film></sensor>)",
         "\"mitchell\""},
        {constant_sky +
             "<sensor type='telecentric'><float name='apertureRadius' value='1'/></sensor>",
         "orthographic"},
        {constant_sky +
             "<sensor type='perspective_rdist'><string name='kc' value='1, 2'/></sensor>",
         "perspective takes"},
        {constant_sky +
             R"(<shape type='disk'><animation name='toWorld'><transform time='0'><scale x='2'/>
            </transform><transform time='1'/></animation></shape>)",
         "first key"},
    };
    for (const auto& [body, expected] : cases) {
        const auto scene = load(body);
        ASSERT_EQ(scene.warnings.size(), 1) << body;
        EXPECT_TRUE(contains(scene.warnings[0], expected));
        EXPECT_TRUE(scene.sky);
    }
}

TEST_F(OldScenes, MaterialsThatMitsuba3LacksBecomeTheNearest) {
    SceneDescription scene;
    const auto material = [&](const std::string& type, const std::string& inside, size_t warnings) {
        scene = load(constant_sky + "<shape type='cube'><bsdf type='" + type + "'>" + inside +
                     "</bsdf></shape>");
        EXPECT_EQ(scene.warnings.size(), warnings) << type;
        return scene.materials.at(scene.shapes.at(0).material);
    };
    const auto gloss = [&](const MaterialDescription& sum) {
        const auto& blend = std::get<BlendMaterial>(sum);
        const auto& lobe = material_as<ConductorMaterial>(scene, blend.second);
        EXPECT_FLOAT_EQ(blend.weight.factor.x * lobe.specular_reflectance.factor.x, 0.2F);
        return lobe.roughness.value().alpha_v.factor.x;
    };
    EXPECT_FLOAT_EQ(gloss(material("phong", "<float name='exponent' value='48'/>", 1)), 0.2F);
    EXPECT_EQ(gloss(material("ward", R"(<float name='alphaU' value='0.1'/>
        <float name='alphaV' value='0.3'/><string name='variant' value='ward'/>)",
                             1)),
              0.3F);

    const std::string red = "<rgb name='reflectance' value='1, 0, 0'/>";
    const std::string paint = "<bsdf type='diffuse'>" + red + "</bsdf>";
    const auto rough = material("roughdiffuse", red + "<float name='alpha' value='0.7'/>", 1);
    EXPECT_EQ(std::get<DiffuseMaterial>(rough).reflectance.factor, (Rgb{1, 0, 0}));
    const auto coat = material("coating", paint + "<float name='intIOR' value='1.7'/>", 1);
    EXPECT_EQ(std::get<PlasticMaterial>(coat).diffuse_reflectance.factor, (Rgb{1, 0, 0}));
    EXPECT_NEAR(std::get<PlasticMaterial>(coat).eta, 1.7, 1e-3);

    const auto outer = std::get<BlendMaterial>(
        material("mixturebsdf",
                 "<string name='weights' value='0.5, 0.25'/><bsdf type='conductor'/>" + paint, 0));
    EXPECT_EQ(outer.weight.factor.x, 0.25F);
    EXPECT_FLOAT_EQ(0.75F * material_as<BlendMaterial>(scene, outer.first).weight.factor.x, 0.5F);
}

TEST_F(OldScenes, AGridHasItsLinesShare) {
    const auto scene = load_texture("gridtexture", R"(<rgb name='color0' value='0'/>
        <rgb name='color1' value='1'/><float name='lineWidth' value='0.025'/>)");
    const auto& values = std::get<std::vector<float>>(scene.bitmaps.at(0).values);
    double total = 0;
    for (const float value : values) total += value;
    EXPECT_EQ(values.front(), 1);
    EXPECT_NEAR(total / double(values.size()), 1 - 0.95 * 0.95, 1e-6);
}

TEST_F(OldScenes, BitmapsHaveChannelsAndTwoWrapModes) {
    write_png("a.png", {1, 2, 3, 4}, 1);
    const auto scene = load_texture("bitmap", R"(<string name='filename' value='a.png'/>
        <string name='channel' value='a'/><string name='wrapModeU' value='mirror'/>
        <string name='wrapModeV' value='clamp'/>)");
    EXPECT_TRUE(scene.warnings.empty());
    EXPECT_EQ(std::get<std::vector<uint8_t>>(scene.bitmaps.at(0).values), std::vector<uint8_t>{4});
    EXPECT_EQ(std::get<BitmapTexture>(scene.textures.at(0)).wrap, TextureWrap::Mirror);
    EXPECT_EQ(std::get<BitmapTexture>(scene.textures.at(0)).wrap_v, TextureWrap::Clamp);
}

TEST_F(OldScenes, AnIncludeWithoutAVersionKeepsTheDialect) {
    write("part.xml", "<integrator type='path'><integer name='maxDepth' value='7'/></integrator>");
    EXPECT_EQ(load(constant_sky + "<include filename='part.xml'/>").settings.max_depth, 7);
}

}  // namespace
}  // namespace rekindle::test
