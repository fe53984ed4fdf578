#include "import/pbrt/subdivision.h"
#include "pbrt/pbrt_test.h"

namespace rekindle::test {
namespace {

class PbrtGeometry : public PbrtTest {
protected:
    static inline const std::string lamp =
        " Material 'diffuse' 'float reflectance' 0 AreaLightSource 'diffuse' ";
};

TEST_F(PbrtGeometry, SpaceIsLeftHandedAndTheCameraStaysARotation) {
    // The square covers the quarter of the view at +x and +y.
    const std::string world = lamp + "ReverseOrientation Translate 0 0 1" + square;
    EXPECT_TRUE(shows(render(world, "Camera 'perspective'"), {0, 1, 0, 0}));
    EXPECT_TRUE(shows(render(world, unmirrored), {1, 0, 0, 0}));
    for (const char* view : {"Camera 'perspective'", unmirrored}) {
        EXPECT_DOUBLE_EQ(load(world, view).cameras.at(0).to_world.determinant(), 1);
    }
}

TEST_F(PbrtGeometry, TheScreenWindowPicksWhatIsSeen) {
    const std::string world = lamp + "ReverseOrientation Translate 0 0 1" + square;
    for (const std::string type : {"'perspective'", "'orthographic'"}) {
        const std::string camera = "Camera " + type + " 'float screenwindow' ";
        EXPECT_TRUE(shows(render(world, camera + "[0 2 0 2]"), {0, 0, 1, 0})) << type;
        EXPECT_TRUE(shows(render(world, camera + "[-1 1 .5 1.5]"), {0, 0, 0, 1})) << type;
    }
    EXPECT_EQ(load("").cameras.at(0).fov_axis, FovAxis::Smaller);
}

TEST_F(PbrtGeometry, OnlyReverseOrientationTurnsAShapeInsideOut) {
    const std::string corners = " 'point3 P' [-9 -9 0  9 -9 0  0 9 0] ";
    const std::vector<std::string> shapes{
        "Shape 'trianglemesh'" + corners,
        "Shape 'trianglemesh' 'normal N' [0 0 1 0 0 1 0 0 1] 'integer indices' [0 2 1]" + corners,
        "Shape 'loopsubdiv' 'integer indices' [0 2 1]" + corners,
        "Shape 'bilinearmesh' 'point3 P' [-9 -9 0  9 -9 0  -9 9 0  8 8 1]",
        "Shape 'disk' 'float radius' 3",
        "Shape 'disk' 'float radius' 3 'float innerradius' .001",
        "Shape 'sphere' 'float radius' 3",
        "Shape 'sphere' 'float radius' 3 'float zmin' 0",
        "Rotate 90 1 0 0 Shape 'cylinder' 'float radius' 3 'float zmin' -3 'float zmax' 3"};
    for (const std::string& shape : shapes) {
        for (const std::string mirror : {"", "Scale -1 1 1 "}) {
            for (const std::string view : {"", "Scale -1 1 1 "}) {
                const std::string world = mirror + lamp + shape;
                const std::string instanced = fmt::format(
                    "ObjectBegin 'o' {}{} ObjectEnd {} ObjectInstance 'o'", lamp, shape, mirror);
                const auto seen = [&](const std::string& text) {
                    return mean(render(text, view + above_square, 1, 4));
                };
                EXPECT_NEAR(seen(world), 1, 1e-4) << world;
                EXPECT_NEAR(seen(instanced), 1, 1e-4) << instanced;
                EXPECT_EQ(seen("ReverseOrientation " + world), 0) << world;
            }
        }
    }
}

TEST_F(PbrtGeometry, CutQuadricsHaveTheirArea) {
    const std::vector<std::pair<std::string, double>> cases{
        {"'sphere' 'float radius' 2 'float zmin' -1 'float phimax' 180", 6 * half_turn},
        {"'disk' 'float radius' 2 'float innerradius' 1", 3 * half_turn},
        {"'cylinder' 'float zmax' 3 'float phimax' 90", 2 * half_turn}};
    for (const auto& [shape, area] : cases) {
        const SceneDescription scene = load("Shape " + shape);
        double total = 0;
        for (size_t i = 0; i < mesh_of(scene).triangles.size(); ++i)
            total += length(area_vector(mesh_of(scene), i));
        EXPECT_NEAR(total / area, 1, 0.003) << shape;
    }
}

TEST_F(PbrtGeometry, ExactAndTessellatedQuadricsHaveTheSameCoordinates) {
    write_pfm("a.pfm", 4, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    for (const std::string shape : {"'sphere'", "'cylinder'"}) {
        for (const std::string view : {"", "Scale -1 1 1 "}) {
            const std::string world = fmt::format(
                "{}'string filename' 'a.pfm' Translate .5 .5 0 Rotate 80 1 0 0 Shape {}", lamp,
                shape);
            std::vector<double> expected;
            for (const Rgb pixel :
                 render(world + " 'float phimax' 359.99", view + above_square).pixels)
                expected.push_back(pixel.y);
            EXPECT_TRUE(shows(render(world, view + above_square), expected, 0.03)) << shape;
        }
    }
}

TEST_F(PbrtGeometry, InstancesShareTheirObject) {
    const SceneDescription scene = load(
        "ObjectInstance 'o' ObjectBegin 'o' Translate 0 1 0 Shape 'sphere' ObjectEnd "
        "ObjectBegin 'unused' Shape 'teapot' ObjectEnd Translate 2 0 0 ObjectInstance 'o'");
    EXPECT_TRUE(scene.shapes.empty());
    ASSERT_EQ(scene.instances.size(), 2U);
    EXPECT_TRUE(near(scene.instances[1].to_world.origin, {2, 0, 0}));
    const ShapeGroup& group = scene.groups.at(scene.instances[1].group);
    EXPECT_TRUE(near(std::get<Sphere>(group.shapes.at(0).geometry).to_world.origin, {0, 1, 0}));
}

TEST(Subdivision, EveryLevelLiesOnOneLimitSurface) {
    const std::vector<Vec3d> corners{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    const Mesh closed{.positions = corners,
                      .triangles = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}};
    const Mesh open{.positions = corners, .triangles = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}}};
    // Each neighbour of a tetrahedron's corner has the weight 1/5 in the limit.
    EXPECT_TRUE(near(pbrt::subdivide(closed, 0).positions[0], corners[0] * 0.2));
    const Mesh coarse = pbrt::subdivide(closed, 1);
    const Mesh fine = pbrt::subdivide(closed, 3);
    EXPECT_EQ(fine.triangles.size(), 256U);
    EXPECT_EQ(fine.positions.size(), 130U);
    for (size_t i = 0; i < coarse.positions.size(); ++i)
        EXPECT_TRUE(near(fine.positions[i], coarse.positions[i]));
    // A border is a cubic B-spline, which passes through (1, 4, 1)/6 of its neighbours.
    EXPECT_TRUE(near(pbrt::subdivide(open, 5).positions[1],
                     (corners[1] * 4 + corners[2] + corners[3]) * (1.0 / 6), 1e-3));
}

}  // namespace
}  // namespace rekindle::test
