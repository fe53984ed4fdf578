#include "import/bitmap_file.h"
#include "pbrt/pbrt_test.h"

namespace rekindle::test {
namespace {

class PbrtMaterial : public PbrtTest {
protected:
    /// The texture "t" on the unit square, as the reflectance of a diffuse material in a white sky.
    Image colours_of(const std::string& textures) const {
        return render(
            textures + white_sky + "Material 'diffuse' 'texture reflectance' 't'" + square,
            above_square, 2, 1024);
    }

    /// What a material reflects and lets through of a white sky, seen squarely.
    double albedo(const std::string& material) const {
        return mean(render(white_sky + material + square, above_square, 1, 8192));
    }

    static inline const std::string board = " 'checkerboard' 'float uscale' 2 'float vscale' 2 ";
};

TEST_F(PbrtMaterial, EachKindHasItsAlbedo) {
    const std::string greys =
        "MakeNamedMaterial 'a' 'string type' 'diffuse' 'float reflectance' 0 "
        "MakeNamedMaterial 'b' 'string type' 'matte' 'color Kd' [1 1 1] ";
    const std::vector<std::pair<std::string, double>> cases{
        {"", 0.5},
        {"ReverseOrientation Material 'diffuse' 'spectrum reflectance' [300 .3 900 .3]", 0.3},
        {"Material 'diffuse' 'rgb reflectance' [2 2 2]", 1},
        {"Material 'conductor' 'rgb reflectance' [.6 .6 .6]", 0.6},
        {"Material 'conductor' 'float eta' 2 'float k' 3", 10.0 / 18},
        {"Material 'coateddiffuse' 'float reflectance' 0", 0.04},
        {"Material 'coateddiffuse' 'float reflectance' 1 'float thickness' 0", 1},
        // 0.04 + 0.96 × 0.5 × (1 − 0.596) / (1 − 0.5 × 0.596), where 0.596 stays under the coat
        {"Material 'coateddiffuse' 'float thickness' 0", 0.316},
        {"Material 'coatedconductor' 'float conductor.eta' 3 'float conductor.k' 4.5 'float "
         "thickness' 0",
         0.04 + 0.96 * 0.96 / (1.8 - 0.04)},
        {"Material 'thindielectric'", 1},
        {"Material 'dielectric'", 0.04 + 0.96 / 2.25},
        {"Material 'dielectric' 'float eta' 1", 1},
        {"Material 'diffusetransmission' 'float reflectance' .6 'float transmittance' .2", 0.8},
        {greys + "Material 'mix' 'string materials' ['a' 'b'] 'float amount' .25", 0.25},
        {greys + "Material 'mix' 'string namedmaterial1' 'a' 'string namedmaterial2' 'b' 'rgb "
                 "amount' [.25 .25 .25]",
         0.75},
        {"Material 'mirror'", 0.9},
        {"Material 'glass' 'float index' 2 'float Kt' 0", 1.0 / 9},
        {"Material 'metal' 'float eta' 2 'float k' 3 'float roughness' 0", 10.0 / 18},
        {"Material 'substrate' 'float Kd' 0 'float Ks' .2 'float roughness' 0", 0.2},
        {"Material 'uber' 'float Kd' 0 'float Ks' 0 'rgb opacity' [.75 .75 .75]", 0.25}};
    for (const auto& [material, expected] : cases)
        EXPECT_NEAR(albedo(material), expected, 0.01) << material;
}

TEST_F(PbrtMaterial, RoughnessIsTheSquareOfAlphaUnlessItSaysOtherwise) {
    const auto alphas = [&](const std::string& material) {
        const SceneDescription scene = load("Material " + material + square);
        const auto metal = material_as<ConductorMaterial>(scene, 0);
        const Roughness roughness = metal.roughness.value_or(Roughness{});
        EXPECT_EQ(roughness.distribution, Distribution::Ggx);
        return Vec3d{roughness.alpha_u.factor.x, roughness.alpha_v.factor.x, 0};
    };
    EXPECT_TRUE(
        near(alphas("'conductor' 'float roughness' .04 'float vroughness' .25"), {0.2, 0.5, 0}));
    EXPECT_TRUE(near(alphas("'conductor' 'float roughness' .04 'bool remaproughness' 'false'"),
                     {0.04, 0.04, 0}));
    EXPECT_TRUE(near(alphas("'metal' 'float roughness' 1"), {1.62142, 1.62142, 0}));
}

TEST_F(PbrtMaterial, TexturesCombineAsInPbrt) {
    write_pfm("a.pfm", 2, {0.1F, 0.2F, 0.3F, 0.4F});
    const std::string image = " 'imagemap' 'string filename' 'a.pfm' 'string filter' 'point' ";
    const std::string inputs = "Texture 'i' 'float'" + image + "Texture 'c' 'float'" + board;
    const std::vector<std::pair<std::string, std::vector<double>>> cases{
        {image, {0.1, 0.2, 0.3, 0.4}},
        {image + "'float vdelta' .5", {0.3, 0.4, 0.1, 0.2}},
        {image + "'float uscale' .5 'float vscale' .5", {0.3, 0.3, 0.3, 0.3}},
        {image + "'float scale' 2 'bool invert' true", {0.8, 0.6, 0.4, 0.2}},
        {image + "'float scale' 4", {0.4, 0.8, 1, 1}},
        {board, {0, 1, 1, 0}},
        {board + "'texture tex2' 'i'", {0.1, 1, 1, 0.4}},
        {"'scale' 'texture tex' 'i' 'float scale' 2", {0.2, 0.4, 0.6, 0.8}},
        {"'scale' 'texture tex1' 'i' 'texture tex2' 'c'", {0, 0.2, 0.3, 0}},
        {"'mix' 'float tex1' .5 'texture amount' 'i'", {0.55, 0.6, 0.65, 0.7}},
        {"'mix' 'texture tex1' 'i' 'texture tex2' 'c' 'float amount' .5", {0.05, 0.6, 0.65, 0.2}},
        {"'bilerp' 'float v00' 0 'float v10' .8 'float v01' 0 'float v11' 0",
         {0.05, 0.15, 0.15, 0.45}}};
    for (const auto& [texture, expected] : cases) {
        EXPECT_TRUE(shows(colours_of(fmt::format("{} Texture 't' 'spectrum' {}", inputs, texture)),
                          expected))
            << texture;
    }
}

TEST_F(PbrtMaterial, AnImageAsANumberIsItsAlphaOrTheMeanOfItsChannels) {
    const auto value = [&](const std::vector<uint8_t>& pixel, const std::string& more) {
        write_png("a.png", pixel);
        return mean(colours_of("Texture 't' 'float' 'imagemap' 'string filename' 'a.png' " + more));
    };
    EXPECT_NEAR(value({0, 255, 0}, ""), 1.0 / 3, 0.005);
    EXPECT_NEAR(value({128}, ""), linear_from_srgb(128.0F / 255), 0.005);
    EXPECT_NEAR(value({128}, "'string encoding' 'gamma 2'"), 0.252, 0.005);
    EXPECT_NEAR(value({255, 255, 255, 51}, "'string encoding' 'linear'"), 0.2, 0.005);
}

TEST_F(PbrtMaterial, AlphaCutsHolesWhereItIsZero) {
    const std::string black =
        white_sky + "Material 'diffuse' 'float reflectance' 0 Texture 't' 'float'" + board;
    EXPECT_TRUE(shows(render(black + square + "'texture alpha' 't'"), {1, 0, 0, 1}));
    // Without coordinates, a triangle's corners have (0, 0), (1, 0) and (1, 1).
    const std::string bare =
        "Shape 'trianglemesh' 'point3 P' [0 0 0 1 0 0 1 1 0] 'texture alpha' 't'";
    EXPECT_TRUE(shows(render(black + bare), {1, 0.5, 0.5, 1}, 0.04));
}

TEST_F(PbrtMaterial, BumpsAndNormalMapsLeanTheSameWayWithEitherHandedness) {
    // Both lean the normal towards +y, by a slope of 1/2.
    write_png("n.png", {128, 185, 242});
    const std::string start =
        "LightSource 'distant' 'point3 from' [0 2 1] 'point3 to' [0 0 0] "
        "Texture 'h' 'float' 'bilerp' Texture 's' 'float' 'scale' 'texture tex' 'h' 'float scale' "
        "-.5 "
        "Material 'diffuse' 'float reflectance' 1 ";
    for (const char* map : {"'texture displacement' 's'", "'string normalmap' 'n.png'"}) {
        for (const std::string view : {"", "Scale -1 1 1 "}) {
            EXPECT_NEAR(half_turn * mean(render(start + map + square, view + above_square)), 0.8,
                        0.01)
                << map;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
