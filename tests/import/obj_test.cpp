#include <numbers>
#include <random>

#include "import/import_test.h"
#include "import/polygon.h"

namespace rekindle::test {
namespace {

using namespace std::string_literals;
using Obj = ImportTest;

const std::string square = "v 0 0 0\nv 1.25 0 0\nv 1.25 1 0\nv 0 1 0\n";

TEST_F(Obj, EveryWayOfSavingGivesTheSameMesh) {
    const Mesh clean = mesh_of(load_obj(square + "f 1 2 3 4\n"));
    ASSERT_EQ(clean.triangles.size(), 2);
    EXPECT_EQ(clean.positions.at(1), (Vec3d{1.25, 0, 0}));
    for (const std::string& text : {
             "\xEF\xBB\xBF" + square + "f 1 2 3 4",
             square + "f -4 -3 -2 -1\n",
             square + "vt 0 0 1e300\nf 1 2 3 4",
             "f 1 2 3 4\n" + square,
             square + "f 1 2 \\\n 3\\\r\n4\n",
             "# from C:\\models\\\n" + square + "g a\no b\nf 1 2 3 4 # a square\n",
             "v 0 0 0\r\nv 1.25 0 0\r\nv 1.25 1 0\r\nv 0 1 0\r\nf 1 2 3 4\r\n"s,
             "v 0 0 0\rv 1.25 0 0\rv 1.25 1 0\rv 0 1 0\rf 1 2 3 4\r"s,
             "\tv\t-0. .0 0 1\n\nv +1.25E+00 0 0\nv 1.25 1 0#c\nv 0 1 0 \nf\t1/ 2/ 3// 4\t\n"s,
         }) {
        const SceneDescription scene = load_obj(text);
        EXPECT_EQ(mesh_of(scene).positions, clean.positions) << text;
        EXPECT_EQ(mesh_of(scene).triangles, clean.triangles) << text;
        EXPECT_TRUE(scene.warnings.empty()) << text;
    }
    EXPECT_EQ(load_scene(write("caf\xC3\xA9 chair.OBJ", square + "f 1 2 3")).shapes.size(), 1);
}

TEST_F(Obj, MapCoordinatesKeepTheirDigits) {
    const auto scene = load_obj("v 5000000.001 0 0\nv 5000000.002 0 0\nv 5e6 1 0\nf 1 2 3");
    EXPECT_NEAR(mesh_of(scene).positions[1].x - mesh_of(scene).positions[0].x, 0.001, 1e-8);
}

TEST_F(Obj, CornersAreSharedOnlyWhereAllTheirIndicesAre) {
    const Mesh mesh = mesh_of(load_obj(square + "vt 0 0\nvt 1 0.25\nvn 0 0 1\n" +
                                       "f 1/1/1 2/2/1 3/1/1\nf 1/1/1 3/2/1 4"));
    ASSERT_EQ(mesh.positions.size(), 5);
    EXPECT_EQ(mesh.uvs.at(1).y, 0.75F);
    EXPECT_EQ(mesh.normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_EQ(mesh.normals.at(4), splat(0));
}

TEST_F(Obj, SmoothingGroupsJoinNormalsAcrossSeams) {
    const std::string roof = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 1\n";
    const auto load = [&](const std::string& first, const std::string& second) {
        return mesh_of(load_obj(roof + first + "\nf 1/1 2/1 3/1\n" + second + "\nf 1/2 3/2 4/2"));
    };
    EXPECT_TRUE(load("s off", "s 0").normals.empty());
    EXPECT_TRUE(near_rgb(load("s 1", "").normals.at(0), normalize(Vec3d{1, 0, 1})));
    EXPECT_TRUE(near_rgb(load("s 1", "s 2").normals.at(0), {0, 0, 1}));
}

TEST(Polygon, RandomStarsAreCoveredExactly) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(0, 1);
    for (int trial = 0; trial < 500; ++trial) {
        const int count = 4 + trial % 20;
        const Transform tilt =
            Transform::rotate({unit(random), unit(random), 1}, 360 * unit(random));
        std::vector<Vec3d> corners;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * (i + 0.9 * unit(random)) / count;
            corners.push_back(tilt.point(Vec3d{cos(angle), sin(angle), 0} * (0.1 + unit(random))));
        }
        double expected = 0;
        for (int i = 0; i < count; ++i)
            expected += length(cross(corners[i], corners[(i + 1) % count])) / 2;

        const Mesh mesh{corners, {}, {}, triangulate(corners)};
        ASSERT_EQ(mesh.triangles.size(), count - 2);
        double area = 0;
        for (int i = 0; i < count - 2; ++i) area += length(area_vector(mesh, i));
        ASSERT_NEAR(area, expected, 1e-9) << trial;
    }
}

/// A spiral has ears only at its ends, and half its corners are dents.
TEST(Polygon, TheLargestSpiralIsCoveredExactly) {
    constexpr size_t count = 65536;
    std::vector<Vec3d> corners(count);
    for (size_t i = 0; i < count / 2; ++i) {
        const double angle = 0.01 * double(i);
        corners[i] = Vec3d{cos(angle), sin(angle), 0} * (angle + 2);
        corners[count - 1 - i] = Vec3d{cos(angle), sin(angle), 0} * (angle + 1);
    }
    double expected = 0;
    for (size_t i = 0; i < count; ++i)
        expected += cross(corners[i], corners[(i + 1) % count]).z / 2;
    const Mesh mesh{corners, {}, {}, triangulate(corners)};
    double area = 0;
    for (size_t i = 0; i < count - 2; ++i) area += length(area_vector(mesh, i));
    EXPECT_NEAR(area / expected, 1, 1e-9);
}

TEST(Polygon, AKeyholeLeavesItsHoleOpen) {
    const std::vector<Vec3d> corners{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                                     {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
    const Mesh mesh{corners, {}, {}, triangulate(corners)};
    double area = 0;
    for (size_t i = 0; i < mesh.triangles.size(); ++i) area += length(area_vector(mesh, i));
    EXPECT_EQ(area, 8);
}

TEST_F(Obj, ConcaveFacesStayInsideTheirOutline) {
    const Mesh mesh = mesh_of(load_obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4"));
    EXPECT_EQ(length(area_vector(mesh, 0)) + length(area_vector(mesh, 1)), 4);
}

TEST_F(Obj, VertexColoursAreSrgbInEitherRange) {
    for (const std::string colour : {"1 0.2 0", "255 51 0"}) {
        const auto scene = load_obj("v 0 0 0\nv 1 0 0 " + colour + "\nv 0 1 0\nf 1 2 3");
        EXPECT_TRUE(near_rgb(mesh_of(scene).colours.at(1), {1, 0.0331048, 0}));
        EXPECT_EQ(mesh_of(scene).colours.at(0), splat(1));
        EXPECT_EQ(mesh_of(scene).colours.at(2), splat(1));
        const Parameter& reflectance = material_as<DiffuseMaterial>(scene, 0).reflectance;
        EXPECT_EQ(reflectance.factor, splat(1));
        EXPECT_TRUE(std::holds_alternative<VertexColourTexture>(
            scene.textures.at(reflectance.texture.value())));
    }
}

TEST_F(Obj, WhatIsIgnoredIsNamedOnce) {
    const auto scene = load_obj(square + "l 1 2\nl 2 3\ncurv 0 1\nf 1//1 2//1 3//1");
    ASSERT_EQ(scene.warnings.size(), 3);
    EXPECT_TRUE(contains(scene.warnings[0], "model.obj:5: lines"));
    EXPECT_TRUE(contains(scene.warnings[1], "\"curv\""));
    EXPECT_TRUE(contains(scene.warnings[2], "normal, but the file gives none"));
}

TEST_F(Obj, BadFilesNameTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {square + "f 1 2 5", "model.obj:5: the face refers to vertex 5, but 4"},
        {square + "f 0 1 2", "vertex 0"},
        {square + "f -5 1 2", "vertex -5"},
        {square + "vn 0 0 1\nf 1//2 2//1 3//1", ":6: the face refers to normal 2"},
        {square + "f 1 2 4294967299", "not a list of vertex indices"},
        {square + "f 1 2 x", "not a list of vertex indices"},
        {square + "v 0 0 nan\nf 1 2 5", ":5: the position is not a finite number"},
        {square + "v 0 0 1.#INF\nf 1 2 5", "not a finite number"},
        {"v 0 0 1e300", "too large"},
        {"v 0 0 1,25", "write decimals with a point"},
        {"v 0 0 0\nv 1 \\\n2", ":2: \"v\" has 2 numbers but needs 3"},
        {square, "no faces"},
        {"\xFF\xFEv\0 \0"s, "UTF-16"},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(contains(error_of([&] { load_obj(bad.first); }), bad.second));
    }
}

TEST_F(Obj, OtherFormatsAndDefinesAreRefusedByName) {
    EXPECT_TRUE(contains(error_of([&] { load_scene(write("a.stl", "solid")); }), "PLY"));
    const auto file = write("a.obj", square + "f 1 2 3");
    EXPECT_TRUE(contains(error_of<OptionError>([&] { load_scene(file, {{{"spp", "4"}}}); }),
                         "`defines` spp"));
}

TEST_F(Obj, TheCameraFitsRandomModelsIntoASquareImage) {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> unit(-1, 1);
    for (int trial = 0; trial < 40; ++trial) {
        const Vec3d size{exp(4 * unit(random)), exp(4 * unit(random)), exp(4 * unit(random))};
        std::ostringstream text;
        for (int i = 0; i < 6; ++i) {
            text << "v " << 100 + size.x * unit(random) << ' ' << size.y * unit(random) << ' '
                 << size.z * unit(random) << '\n';
        }
        const SceneDescription scene = load_obj(text.str() + "f 1 2 3\nf 4 5 6");
        const CameraDescription& camera = scene.cameras.at(0);
        double widest = 0;
        for (const Vec3d position : mesh_of(scene).positions) {
            const Transform& view = camera.to_world;
            const Vec3d ray = position - view.origin;
            ASSERT_GT(dot(ray, view.z), 0);
            widest = std::max({widest, std::abs(dot(ray, view.x)) / dot(ray, view.z),
                               std::abs(dot(ray, view.y)) / dot(ray, view.z)});
        }
        EXPECT_EQ(camera.fov_axis, FovAxis::Smaller);
        EXPECT_NEAR(widest / std::tan(radians(camera.fov_degrees / 2)), 0.98, 0.015);
        EXPECT_TRUE(scene.sky);
    }
}

}  // namespace
}  // namespace rekindle::test
