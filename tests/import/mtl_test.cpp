#include "import/import_test.h"
#include "transport/uv.h"

namespace rekindle::test {
namespace {

/// A square of side 8 that shows its textures once.
const std::string textured_square =
    "v 0 0 0\nv 8 0 0\nv 8 8 0\nv 0 8 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

class Mtl : public ImportTest {
protected:
    /// `statements` start on line 2.
    void load(const std::string& statements) {
        write("a.mtl", "newmtl m\n" + statements);
        scene = load_obj("mtllib a.mtl\nusemtl m\n" + textured_square);
    }

    template <typename Material>
    const Material& outer() const {
        return material_as<Material>(scene, scene.shapes.at(0).material);
    }

    /// The material on both sides of an opaque surface.
    template <typename Material>
    const Material& opaque() const {
        EXPECT_EQ(outer<TwoSidedMaterial>().front, outer<TwoSidedMaterial>().back);
        return material_as<Material>(scene, outer<TwoSidedMaterial>().front);
    }

    Rgb diffuse() const { return opaque<DiffuseMaterial>().reflectance.factor; }

    const BitmapTexture& texture(const Parameter& parameter) const {
        return std::get<BitmapTexture>(scene.textures.at(parameter.texture.value()));
    }

    SceneDescription scene;
};

TEST_F(Mtl, ColoursAreReadAsPeopleTypeThem) {
    for (const char* text : {"Kd 0.25 0.25 0.25 # grey", "kd 0.25\r\n", "\tKd .25 .25 \\\n.25",
                             "Kd 0.25\nKs 0.5\nillum 1", "Ka 1 1 1\nKd 0.25\nKs 0 0 0\nNs 10"}) {
        load(text);
        EXPECT_EQ(diffuse(), splat(0.25F)) << text;
        EXPECT_TRUE(scene.warnings.empty()) << text;
    }
}

TEST_F(Mtl, GlossIsTheSumOfItsLobesScaledDownToOne) {
    for (const double scale : {1.0, 2.0}) {
        load(scale == 1 ? "Kd 0.6 0.3 0\nKs 0.2\nNs 198" : "Kd 1.2 0.6 0\nKs 0.4\nNs 198");
        const double kept = scale == 1 ? 1 : 1.25;
        const auto& blend = opaque<BlendMaterial>();
        const float weight = blend.weight.factor.x;
        const auto& gloss = material_as<ConductorMaterial>(scene, blend.second);
        const Rgb kd = material_as<DiffuseMaterial>(scene, blend.first).reflectance.factor;
        EXPECT_FLOAT_EQ(weight, 0.25F);
        EXPECT_TRUE(near_rgb(kd * (1 - weight), Vec3d{0.6, 0.3, 0} * kept));
        EXPECT_TRUE(
            near_rgb(gloss.specular_reflectance.factor * weight, Vec3d{0.2, 0.2, 0.2} * kept));
        EXPECT_FLOAT_EQ(gloss.roughness.value().alpha_u.factor.x, 0.1F);
    }
}

TEST_F(Mtl, ExportersNegativeNumbersAreNoError) {
    load("Kd 0\nKs 1\nNs -3.921569\nNi -1");
    EXPECT_EQ(opaque<ConductorMaterial>().roughness.value().alpha_u.factor.x, 1);
    EXPECT_EQ(scene.warnings.size(), 2);
}

TEST_F(Mtl, MirrorsAreSmooth) {
    load("Kd 0 0 0\nKs 0.9 0.9 0.9\nNs 10\nillum 5");
    EXPECT_FALSE(opaque<ConductorMaterial>().roughness);
    EXPECT_EQ(opaque<ConductorMaterial>().specular_reflectance.factor, splat(0.9F));
}

TEST_F(Mtl, GlassTakesOnlyTheHueOfItsFilter) {
    load("Kd 0.01\nKs 0.3\nTf 0.1 0.1 0.1\nNi 1.33\nillum 7");
    EXPECT_EQ(outer<DielectricMaterial>().eta, 1.33F);
    EXPECT_EQ(outer<DielectricMaterial>().specular_transmittance.factor, splat(1));
    load("Tf 0.25 0.5 0.25\nNi 1\nillum 4");
    EXPECT_EQ(outer<PbrMaterial>().base_color.factor, (Rgb{0.5F, 1, 0.5F}));
}

TEST_F(Mtl, MayasOpaqueMaterialsAreNotGlass) {
    load("illum 4\nKd 0.5 0.5 0.5\nTf 1 1 1\nNi 1.00");
    EXPECT_EQ(diffuse(), splat(0.5F));
}

TEST_F(Mtl, DissolveOverridesTransparencyInEitherOrder) {
    for (const char* text : {"d 1\nTr 0", "d 1\nTr 1", "Tr 1\nd 1"}) {
        load(text);
        EXPECT_EQ(diffuse(), splat(0.5F)) << text;
    }
    load("Tr 0.25");
    EXPECT_EQ(outer<MaskMaterial>().opacity.factor, splat(0.75F));
}

TEST_F(Mtl, AStatementHoldsOnlyForItsOwnMaterial) {
    write("a.mtl", "Kd 1 0 0\nnewmtl first\nd 0.5\nKe 1\nnewmtl m\nTr 0.25\nnewmtl last\nd 0");
    scene = load_obj("mtllib a.mtl\nusemtl m\n" + textured_square);
    EXPECT_EQ(outer<MaskMaterial>().opacity.factor, splat(0.75F));
    EXPECT_FALSE(scene.shapes.at(0).radiance);
}

TEST_F(Mtl, EmissionTakesThePlaceOfTheSky) {
    load("Ke 17 12 4");
    EXPECT_EQ(scene.shapes.at(0).radiance.value().factor, (Rgb{17, 12, 4}));
    EXPECT_FALSE(scene.sky);
    write_png("glow.png", {255, 0, 0});
    load("Ke 0 0 0\nmap_Ke glow.png");
    EXPECT_EQ(scene.shapes.at(0).radiance.value().factor, splat(1));
    EXPECT_TRUE(scene.shapes.at(0).radiance.value().texture);
}

TEST_F(Mtl, TexturesAreFoundHoweverTheyAreNamed) {
    write_png("maps/oak floor.png", {1, 2, 3});
    for (const char* name :
         {"maps/oak floor.png", "MAPS\\Oak Floor.PNG", "\"maps/oak floor.png\"",
          "C:\\Users\\me\\maps\\oak floor.png", ".\\maps\\\\oak floor.png # oak",
          "-s 2 2 1 maps/oak floor.png", "-o 0.5 -clamp on maps/oak floor.png"}) {
        load(std::string("map_Kd ") + name);
        EXPECT_TRUE(scene.warnings.empty()) << name;
        EXPECT_TRUE(scene.bitmaps.at(texture(opaque<DiffuseMaterial>().reflectance).bitmap).srgb);
        EXPECT_EQ(diffuse(), splat(1));
    }
}

TEST_F(Mtl, TextureOptionsActFromTheBottomLeft) {
    write_png("a.png", {1});
    load("map_Kd -s 2 4 -o 0.5 0.25 -clamp on a.png");
    const BitmapTexture& map = texture(opaque<DiffuseMaterial>().reflectance);
    const Vec2 corner = map.to_uv * mesh_of(scene).uvs.at(2);  // the file's (1, 1)
    EXPECT_EQ(corner.x, 2.5F);
    EXPECT_EQ(corner.y, 1 - 4.25F);
    EXPECT_EQ(map.wrap, TextureWrap::Clamp);
}

TEST_F(Mtl, CutOutsUseAlpha) {
    write_png("leaf.png", {10, 200, 10, 0});
    load("illum 9\nmap_Kd leaf.png\nmap_d leaf.png");
    EXPECT_EQ(scene.bitmaps.at(texture(outer<MaskMaterial>().opacity).bitmap).channels, 1);
}

TEST_F(Mtl, BumpsAreMeasuredInTexels) {
    write_png("height.png", {100, 100, 100}, 16);  // a texel is 0.5 across
    for (const char* text :
         {"map_Bump -bm 3 height.png", "bump height.png -bm 3",
          "map_bump -bm 3 height.png\nbump height.png", "bump -bm 5 height.png -bm 3"}) {
        load(text);
        EXPECT_FLOAT_EQ(opaque<BumpMapMaterial>().height.factor.x, 3);
    }
}

TEST_F(Mtl, NormalMapsAreKnownUnderEitherKeyword) {
    write_png("normals.png", {128, 128, 255});
    for (const char* text : {"norm normals.png", "map_Bump normals.png"}) {
        load(text);
        EXPECT_FALSE(scene.bitmaps.at(texture(opaque<NormalMapMaterial>().normal).bitmap).srgb);
    }
}

TEST_F(Mtl, LibrariesAreFoundWholeThenWordByWord) {
    write("red chairs.mtl", "\xEF\xBB\xBFnewmtl Material #25\r\nKd 1 0 0\r\n");
    write("red", "newmtl Material #25\nKd 0 0 1\n");
    write("b.mtl", "newmtl other\n");
    for (const char* names : {"red chairs.mtl", "Red Chairs.MTL", "b.mtl red\\ chairs.mtl"}) {
        scene = load_obj(std::string("\xEF\xBB\xBFmtllib ") + names + "\nusemtl Material #25\n" +
                         textured_square);
        EXPECT_EQ(diffuse(), (Rgb{1, 0, 0})) << names;
        EXPECT_TRUE(scene.warnings.empty()) << names;
    }
}

TEST_F(Mtl, FacesBeforeAnyMaterialAreGrey) {
    write("a.mtl", "newmtl m\nKd 1 0 0");
    scene = load_obj("mtllib a.mtl\n" + textured_square + "usemtl m\nf 1 2 3");
    EXPECT_EQ(scene.shapes.size(), 2);
    EXPECT_EQ(diffuse(), splat(0.5F));
}

TEST_F(Mtl, WhatIsMissingOrIgnoredIsNamed) {
    load("map_Kd oak.png\ndisp a.png\nnewmtl unused\ndecal a.png");
    ASSERT_EQ(scene.warnings.size(), 2);
    EXPECT_TRUE(
        contains(scene.warnings[0], "\"oak.png\" was not found (looked in " + path("").string()));
    EXPECT_TRUE(contains(scene.warnings[1], "a.mtl:3: the statement \"disp\""));

    scene = load_obj("mtllib gone.mtl\nusemtl m\n" + textured_square);
    ASSERT_EQ(scene.warnings.size(), 1);
    EXPECT_TRUE(contains(scene.warnings[0], "\"gone.mtl\" was not found"));
    EXPECT_TRUE(
        contains(load_obj("mtllib a.mtl\nusemtl x\n" + textured_square).warnings.at(0), "\"x\""));
}

TEST_F(Mtl, BadValuesNameTheLine) {
    EXPECT_TRUE(contains(error_of([&] { load("Kd 0,5 0,5 0,5"); }), "a.mtl:2: \"0,5\""));
    EXPECT_TRUE(
        contains(error_of([&] { load("\nKe -1 0 0"); }), "a.mtl:3: Ke must not be negative"));
    EXPECT_TRUE(contains(error_of([&] { load("Kd 1 1"); }), "one number or three"));
    EXPECT_TRUE(contains(error_of([&] { load("Ns"); }), "a.mtl:2: Ns needs a number"));
    EXPECT_TRUE(contains(error_of([&] { load("bump -bm 1e39 a.png"); }), "a.mtl:2: the number"));
}

TEST_F(Mtl, SmallFlawsCostAWarning) {
    write("broken.png", "not an image");
    write("empty.png", "");
    for (const char* flaw : {"map_Ks broken.png", "map_d empty.png", "Ns nan", "Ks -0.001", "Ni\n",
                             "newmtl unused\nKd 0,5\n"}) {
        load(std::string("Kd 0.25\n") + flaw);
        EXPECT_EQ(diffuse(), splat(0.25F)) << flaw;
        EXPECT_EQ(scene.warnings.size(), 1) << flaw;
    }
}

TEST_F(Mtl, ScansShowTheirTextureAlone) {
    write_png("a.png", {1, 2, 3});
    for (const char* text : {"Ka 0.2\nKd 0.752941\nKs 1\nTr 1\nillum 2\nNs 0",  // MeshLab
                             "Ka 0.4\nKd 0.4\nKs 0.4\nNs 1",                    // trimesh
                             "Ka 0\nKd 0.6 0.3 0.1\nKs 0.33",                   // SketchUp
                             "Kd 1\nKs 1\nNs 0\nTr 1"}) {
        load(std::string(text) + "\nmap_Kd a.png");
        EXPECT_EQ(diffuse(), splat(1)) << text;
        EXPECT_TRUE(scene.warnings.empty() && scene.corrected) << text;
    }
    load("Kd 0.4\nmap_Kd a.png");
    EXPECT_TRUE(diffuse() == splat(0.4F) && !scene.corrected);
}

TEST_F(Mtl, BlenderIsKnownByItsHeadingOrByItsDefaults) {
    load("Ns 250\nKa 1\nKd 0.02\nKs 0.5\nKe 0\nNi 1.45\nd 1\nillum 2");
    EXPECT_TRUE(opaque<PbrMaterial>().roughness.factor.x == 0.5F &&
                opaque<PbrMaterial>().ior == 1.45F);
    write("a.mtl",
          "# Blender MTL File: 'a.blend'\nnewmtl m\nNs 225\nKa 0.25\nKs 0.25\nNi 1\nillum 3");
    scene = load_obj("mtllib a.mtl\nusemtl m\n" + textured_square);
    const auto& pbr = opaque<PbrMaterial>();
    EXPECT_TRUE(pbr.roughness.factor.x == 0.5F && pbr.metallic.factor.x == 0.25F);
    EXPECT_TRUE(pbr.specular.factor.x == 0.5F && pbr.ior == 1.5F);
}

TEST_F(Mtl, TheStatementsForPbrAreRead) {
    load("Kd 0.25\nKs 1\nPr 0.125\nPm 1.01\nPc 0.5");
    const auto& pbr = opaque<PbrMaterial>();
    EXPECT_TRUE(pbr.roughness.factor.x == 0.125F && pbr.metallic.factor.x == 1);
    EXPECT_EQ(pbr.clearcoat.amount.factor.x, 0.5F);
}

TEST_F(Mtl, FilesThatWereRenamedOrMovedAreFoundWithAWarning) {
    write_png("textures/a.png", {1, 2, 3});
    write("model.mtl", "newmtl m\nKd 0.25\nmap_Kd ../old/a.png");
    for (const char* start : {"mtllib old.mtl\nusemtl m\n", "usemtl m\n", "mtllib model.mtl\n"}) {
        scene = load_obj(start + textured_square);
        EXPECT_TRUE(diffuse() == splat(0.25F) && opaque<DiffuseMaterial>().reflectance.texture)
            << start;
        EXPECT_EQ(scene.warnings.size(), 2) << start;
    }
}

TEST_F(Mtl, ASeeThroughSheetWithTwoSidesIsOneLayer) {
    write("a.mtl", "newmtl m\nd 0.5");
    scene = load_obj("mtllib a.mtl\nusemtl m\n" + textured_square + "f 4 3 2 1");
    EXPECT_EQ(mesh_of(scene).triangles.size(), 2);
}

}  // namespace
}  // namespace rekindle::test
