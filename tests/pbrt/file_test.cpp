#include <zlib.h>

#include <random>

#include "pbrt/pbrt_test.h"

namespace rekindle::test {
namespace {

class PbrtFile : public PbrtTest {
protected:
    std::filesystem::path write_gzipped(const std::string& name, const std::string& text) const {
        gzFile file = gzopen(path(name).c_str(), "wb");
        gzwrite(file, text.data(), unsigned(text.size()));
        gzclose(file);
        return path(name);
    }

    static Vec3d centre_of(const Shape& shape) {
        return std::get<Sphere>(shape.geometry).to_world.origin;
    }
};

TEST_F(PbrtFile, TakesAnySpacingCommentsAndLineEnds) {
    const SceneDescription scene = load_scene(write_pbrt(
        "SCENE.PBRT",
        "\xEF\xBB\xBF# it is a 'comment\r\nWorldBegin\rTranslate 0 +1e0 .5#no\r\n"
        "LightSource'point'Shape 'sphere'' float  radius '[\t2]'float phimax'360 # the end"));
    ASSERT_EQ(scene.shapes.size(), 1U);
    EXPECT_TRUE(near(centre_of(scene.shapes[0]), {0, 1, 0.5}));
    EXPECT_DOUBLE_EQ(length(std::get<Sphere>(scene.shapes[0].geometry).to_world.x), 2);
    EXPECT_EQ(scene.warnings, std::vector<std::string>{});
}

TEST_F(PbrtFile, IncludeSharesItsStateAndImportDoesNot) {
    write_pbrt("parts/step.pbrt", "Translate 1 0 0 Shape 'sphere'");
    const SceneDescription scene =
        load("Include 'parts/step.pbrt' Import 'Parts\\step.pbrt' Shape 'sphere'");
    ASSERT_EQ(scene.shapes.size(), 3U);
    EXPECT_TRUE(near(centre_of(scene.shapes[1]), {2, 0, 0}));
    EXPECT_TRUE(near(centre_of(scene.shapes[2]), {1, 0, 0}));
    EXPECT_EQ(scene.files.size(), 2U);
}

TEST_F(PbrtFile, ScenesIncludesAndMeshesMayBeGzipped) {
    write_gzipped("a.ply.gz",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                  "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                  "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    write_gzipped("part.pbrt.gz", R"(Shape "plymesh" "string filename" "a.ply.gz")");
    const auto file = write_gzipped("a.pbrt.gz", R"(WorldBegin Include "part.pbrt.gz")");
    EXPECT_TRUE(near(area_vector(mesh_of(load_scene(file)), 0), {0, 0, 0.5}));

    const std::string whole = read("a.pbrt.gz");
    for (size_t size = 1; size < whole.size(); ++size) {
        write("cut.pbrt.gz", whole.substr(0, size));
        EXPECT_THROW(load_scene(path("cut.pbrt.gz")), InputError) << size;
    }
    write_gzipped("bomb.pbrt.gz", std::string(24 << 20, ' '));
    EXPECT_TRUE(contains(error_of([&] { load_scene(path("bomb.pbrt.gz")); }), "bytes unpacked"));
}

TEST_F(PbrtFile, BlocksAndNamedSpacesRestoreTheTransform) {
    const SceneDescription scene = load(
        "AttributeBegin Rotate 90 0 0 1 Translate 1 0 0 CoordinateSystem 'here' AttributeEnd "
        "TransformBegin Translate 9 9 9 ReverseOrientation TransformEnd Shape 'sphere' "
        "CoordSysTransform 'here' Shape 'sphere' "
        "ConcatTransform [1 0 0 0  0 1 0 0  0 0 1 0  2 0 0 1] Shape 'sphere' "
        "Identity ActiveTransform EndTime Translate 5 0 0 Shape 'sphere'");
    EXPECT_TRUE(near(centre_of(scene.shapes.at(0)), {}));
    EXPECT_TRUE(std::get<Sphere>(scene.shapes[0].geometry).faces_inward);
    EXPECT_TRUE(near(centre_of(scene.shapes.at(1)), {0, 1, 0}));
    EXPECT_TRUE(near(centre_of(scene.shapes.at(2)), {0, 3, 0}));
    EXPECT_TRUE(near(centre_of(scene.shapes.at(3)), {}));
}

TEST_F(PbrtFile, NamesMayBeUsedEarlyAndDefinedAgain) {
    const auto grey = [](double value) {
        return fmt::format(" MakeNamedMaterial 'm' 'string type' 'diffuse' 'float reflectance' {} ",
                           value);
    };
    const SceneDescription scene =
        load("Attribute 'shape' 'float radius' 3 NamedMaterial 'm' Shape 'sphere'" + grey(0.25) +
             grey(0.75) + "NamedMaterial 'm' Shape 'sphere'");
    for (const size_t i : {0, 1}) {
        const Shape& shape = scene.shapes.at(i);
        const MaterialId front = material_as<TwoSidedMaterial>(scene, shape.material).front;
        EXPECT_EQ(material_as<DiffuseMaterial>(scene, front).reflectance.factor.x,
                  i == 0 ? 0.25F : 0.75F);
        EXPECT_EQ(scene.material_names.at(shape.material), "m");
        EXPECT_DOUBLE_EQ(length(std::get<Sphere>(shape.geometry).to_world.x), 3);
    }
}

TEST_F(PbrtFile, SettingsCarryOver) {
    const SceneSettings settings =
        load("",
             "Film 'rgb' 'integer xresolution' 100 'integer yresolution' 50 "
             "'float cropwindow' [.1 .5 .2 1] Integrator 'volpath' 'integer maxdepth' 7 "
             "Sampler 'stratified' 'integer xsamples' 3 PixelFilter 'triangle' Accelerator 'bvh'")
            .settings;
    const Crop crop = settings.crop.value_or(Crop{});
    EXPECT_EQ(std::tuple(crop.x, crop.y, crop.width, crop.height), std::tuple(10, 10, 40, 40));
    EXPECT_EQ(settings.max_depth, 8);
    EXPECT_EQ(settings.spp, 12U);
    EXPECT_EQ(settings.filter.value_or(FilterDescription{}).width, 2);
}

TEST_F(PbrtFile, WhatIsIgnoredGetsOneWarning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"MakeNamedMedium 'a' 'string type' 'homogeneous' 'rgb Le' [1 1 1] MediumInterface 'a' '' "
         "Shape 'sphere'",
         "ignores its \"Le\""},
        {"Shape 'sphere' 'float radios' 2", "ignores its \"radios\""},
        {"Shape 'curve'", "curves"},
        {"Shape 'cylinder' 'float phimax' 90", "triangles"},
        {"ActiveTransform StartTime", "motion"},
        {"Material 'hair' Shape 'sphere'", "hair"},
        {"Material 'coatedconductor' Shape 'sphere'", "coatedconductor"},
        {"Material 'dielectric' 'spectrum eta' 'glass-BK7' Shape 'sphere'", "index of refraction"},
        {"Material 'coateddiffuse' 'float uroughness' .1 Shape 'sphere'", "anisotropic"},
        {"Texture 't' 'float' 'fbm' Shape 'sphere' 'texture alpha' 't'", "fbm"},
        {"Texture 't' 'float' 'imagemap' 'string filename' 'no.png' Shape 'sphere' 'texture alpha' "
         "'t'",
         "no.png"},
        {"LightSource 'spot'", "edge"}};
    for (const auto& [text, cause] : cases) {
        const SceneDescription scene = load(fmt::format("{0}{1}\n{1}", white_sky, text));
        ASSERT_EQ(scene.warnings.size(), 1U) << text;
        EXPECT_TRUE(contains(scene.warnings[0], "scene.pbrt:2: "));
        EXPECT_TRUE(contains(scene.warnings[0], cause));
    }
}

TEST_F(PbrtFile, ErrorsNameTheLineAndTheCause) {
    const std::string points = " 'point3 P' [0 0 0 1 0 0 0 1 0] ";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Shap 'sphere'", "\"Shap\" is not a statement"},
        {"Shape sphere", "a string in double quotes"},
        {"Shape 'sphere", "closing quote"},
        {"Shape 'sphere' 'radius' 1", "a type and a name"},
        {"Shape 'sphere' 'float radius' [1", "cut short"},
        {"Shape 'sphere' 'float radius' 1,5", "\"1,5\" is not a finite number"},
        {"Shape 'sphere' 'float radius' nan", "not a finite number"},
        {"Shape 'sphere' 'float radius' 0", "above zero"},
        {"Shape 'sphere' 'float radius' '1'", "must be numbers"},
        {"Shape 'teapot'", "not supported"},
        {"Shape 'plymesh' 'string filename' 'no.ply'", "\"no.ply\" was not found"},
        {"Shape 'trianglemesh' 'integer indices' [0 1 3]" + points, "element 2"},
        {"Shape 'trianglemesh' 'point2 uv' [0 1]" + points, "as many as"},
        {"Shape 'loopsubdiv' 'integer levels' 2000000000" + points, "triangles for a file"},
        {"Material 'velvet' Shape 'sphere'", "not supported"},
        {"NamedMaterial 'm' Shape 'sphere'", "no material is named \"m\""},
        {"MakeNamedMaterial 'm' 'string type' 'mix' 'string materials' ['m' 'm'] NamedMaterial 'm' "
         "Shape 'disk'",
         "itself"},
        {"Texture 't' 'float' 'scale' 'texture tex' 't' Shape 'disk' 'texture alpha' 't'",
         "itself"},
        {"Shape 'disk' 'texture alpha' 't'", "no texture is named"},
        {"ObjectInstance 'o'", "no object is named"},
        {"ObjectBegin 'o' ObjectInstance 'o' ObjectEnd", "cannot hold an instance"},
        {"AttributeBegin", "no AttributeEnd"},
        {"AttributeBegin ObjectEnd", "no ObjectBegin"},
        {"Include 'scene.pbrt'", "includes itself"},
        {"Camera 'perspective'", "before WorldBegin"},
        {"Scale 1e20 1 1 Scale 1e20 1 1", "1e30"},
        {"Scale 0 1 1 LightSource 'spot'", "flattens"},
        {"Transform [1 0 0 5  0 1 0 0  0 0 1 0  0 0 0 1]", "not affine"},
        {"LightSource 'point' 'rgb I' [1 -1 1]", "negative"},
        {"LightSource 'point' 'spectrum I' [500 1 400 1]", "must increase"},
        {"LightSource 'infinite' 'string filename' 'no.exr'", "\"no.exr\" was not found"}};
    for (const auto& one : cases) {
        const std::string error = error_of([&] { load(one.first); });
        EXPECT_TRUE(contains(error, "scene.pbrt:2: ")) << one.first;
        EXPECT_TRUE(contains(error, one.second));
    }
    EXPECT_TRUE(contains(error_of([&] { load_scene(write_pbrt("a.pbrt", "Film 'rgb'")); }),
                         "no WorldBegin"));
    EXPECT_THROW(load_scene(write("a.pbrt", "WorldBegin"), {{{"a", "1"}}}), OptionError);
}

TEST_F(PbrtFile, SmallFilesThatAskForMuchAreRefused) {
    const auto repeated = [](int count, fmt::format_string<int&, int> line) {
        std::string text;
        for (int i = 0; i < count; ++i) text += fmt::format(line, i, i + 1) + "\n";
        return text;
    };
    for (int i = 0; i < 30; ++i) {
        write_pbrt(fmt::format("{}.pbrt", i),
                   fmt::format("Include '{0}.pbrt' Include '{0}.pbrt'", i + 1));
    }
    write("30.pbrt", "Identity");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Include '0.pbrt'", "includes that repeat"},
        {"Shape 'disk'" + repeated(300, "'float a{}' {}"), "256 arguments"},
        {repeated(70, "Attribute 'shape' 'float a{}' {}"), "64 Attribute"},
        {repeated(70, "Texture 't{}' 'float' 'scale' 'texture tex' 't{}'") +
             "Shape 'disk' 'texture alpha' 't0'",
         "nesting"},
        {repeated(
             40,
             "Texture 't{0}' 'float' 'checkerboard' 'texture tex1' 't{1}' 'texture tex2' 't{1}'") +
             "Texture 't40' 'float' 'constant' Shape 'disk' 'texture alpha' 't0'",
         "combined textures"}};
    for (const auto& one : cases)
        EXPECT_TRUE(contains(error_of([&] { load(one.first); }), one.second));
}

TEST_F(PbrtFile, AnyDamageGivesASceneOrAnError) {
    const std::string whole =
        "LookAt 0 0 5 0 0 0 0 1 0 Camera 'perspective' 'float fov' 30 WorldBegin "
        "LightSource 'spot' 'blackbody I' 3000 Texture 'c' 'float' 'checkerboard' 'float uscale' 4 "
        "Material 'conductor' 'texture roughness' 'c' 'rgb reflectance' [.1 .2 .3] ObjectBegin 'o' "
        "Shape 'cylinder' 'float zmin' 0 ObjectEnd Scale 1 2 3 ObjectInstance 'o'" +
        square;
    std::mt19937 random(17);
    int loaded = 0;
    for (int trial = 0; trial < 500; ++trial) {
        std::string text = whole;
        text[random() % text.size()] = "0-9 e'[]#\n"[random() % 10];
        try {
            EXPECT_EQ(load_scene(write_pbrt("a.pbrt", text)).cameras.size(), 1U);
            ++loaded;
        } catch (const InputError& error) {
            EXPECT_TRUE(contains(error.what(), "a.pbrt"));
        }
    }
    EXPECT_GT(loaded, 20);
}

}  // namespace
}  // namespace rekindle::test
