// Media in scene files, their grids, and edits of them.
#include <zlib.h>

#include <cstring>

#include "import/volume/volume_file.h"
#include "pbrt/pbrt_test.h"
#include "rekindle/rekindle.h"

namespace rekindle::test {
namespace {

template <class... Numbers>
void put(std::string& bytes, size_t at, Numbers... numbers) {
    const auto one = [&](auto number) {
        bytes.resize(std::max(bytes.size(), at + sizeof(number)));
        std::memcpy(&bytes[at], &number, sizeof(number));
        at += sizeof(number);
    };
    (one(numbers), ...);
}

/// Two voxels along x, in the box from (1, 2, 3) to (3, 3, 4).
std::string vol_file(float second = 4) {
    std::string bytes = "VOL\3";
    put(bytes, 4, 1, 2, 1, 1, 1, 1.0F, 2.0F, 3.0F, 3.0F, 3.0F, 4.0F, 0.5F, second);
    return bytes;
}

/// A leaf at (−8, 0, 0) whose voxel (−7, 2, 3) is 5, and beside it along y a tile of 2. Voxels are
/// half a unit wide.
std::string nanovdb_file(bool zipped, int32_t highest_x = -1) {
    constexpr int64_t root = 736, upper = root + 96, lower = upper + 8256 + 8 * 32768,
                      leaf = lower + 1088 + 8 * 4096;
    std::string grid;
    put(grid, 384, 0.5, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.5);
    put(grid, 528, 10.0, 0.0, 0.0);
    put(grid, 636, 1);
    put(grid, 696, root - 672);
    put(grid, root, -8, 0, 0, highest_x, 15, 7, 1);
    put(grid, root + 64, uint64_t{0xfffff} << 42, upper - root);
    put(grid, upper + 32 + 4096 + (31 << 10) / 8, uint8_t{1});
    put(grid, upper + 8256 + 8 * (31 << 10), lower - upper);
    put(grid, lower + 32 + 512 + (15 << 8) / 8, uint8_t{1});
    put(grid, lower + 1088 + 8 * (15 << 8), leaf - lower);
    put(grid, lower + 1088 + 8 * (15 << 8 | 1 << 4), 2.0F);
    put(grid, leaf + 96 + 4 * (1 << 6 | 2 << 3 | 3), 5.0F);
    grid.resize(leaf + 96 + 2048);

    std::string stored = grid;
    if (zipped) {
        uLongf size = grid.size() - 8;
        compress(reinterpret_cast<Bytef*>(&stored[8]), &size,
                 reinterpret_cast<const Bytef*>(grid.data()), grid.size());
        put(stored, 0, uint64_t{size});
        stored.resize(8 + size);
    }
    std::string bytes = "NanoVDB0";
    put(bytes, 8, 32U << 21, uint16_t{1}, uint16_t(zipped), uint64_t{grid.size()},
        uint64_t{stored.size()});
    put(bytes, 16 + 136, 8U);
    bytes.resize(16 + 176);
    return bytes + std::string("density\0", 8) + stored;
}

class MediaFiles : public PbrtTest {
protected:
    SceneDescription with_grid(const std::string& name, const std::string& bytes,
                               const std::string& more = "") const {
        write(name, bytes);
        return load_xml(
            "<shape type='cube'><medium type='heterogeneous' name='interior'>"
            "<volume type='gridvolume' name='sigma_t'><string name='filename' value='" +
            name + "'/>" + more + "</volume></medium></shape>" + constant_sky);
    }

    static VoxelGrid density_of(const SceneDescription& scene) {
        return scene.media.at(0).density.value_or(VoxelGrid{});
    }
};

TEST_F(MediaFiles, AVolFileFillsTheUnitCubeOrItsOwnBox) {
    const VoxelGrid grid = density_of(with_grid("a.vol", vol_file()));
    EXPECT_EQ(grid.values, (std::vector{0.5F, 4.0F}));
    EXPECT_EQ(grid.to_world, Transform{});
    const std::string own_box = "<boolean name='use_grid_bbox' value='true'/>";
    EXPECT_TRUE(near(density_of(with_grid("a.vol", vol_file(), own_box)).to_world.point({1, 1, 1}),
                     {3, 3, 4}));
}

TEST_F(MediaFiles, ANegativeVoxelCostsAWarning) {
    const SceneDescription scene = with_grid("a.vol", vol_file(-1e-3F));
    EXPECT_EQ(density_of(scene).values.at(1), 0);
    EXPECT_TRUE(contains(scene.warnings.at(0), "negative or not finite"));
}

TEST_F(MediaFiles, NanoVdbGivesLeavesTilesAndTheirPlace) {
    for (const bool zipped : {false, true}) {
        const VoxelGrid grid = density_of(with_grid("a.nvdb", nanovdb_file(zipped)));
        ASSERT_EQ(std::tuple(grid.width, grid.height, grid.depth), std::tuple(10, 18, 10));
        EXPECT_EQ(grid.values.at((4 * 18 + 3) * 10 + 2), 5);
        EXPECT_EQ(std::ranges::count(grid.values, 2), 512);
        EXPECT_EQ(std::ranges::count(grid.values, 0), 1800 - 513);
        EXPECT_TRUE(near(grid.to_world.point({2.5 / 10, 3.5 / 18, 4.5 / 10}), {6.5, 1, 1.5}));
    }
}

TEST_F(MediaFiles, BrokenGridsAreRefusedByCause) {
    std::string hollow = vol_file();
    put(hollow, 8, 8000, 8000, 8000);
    std::string two_grids = nanovdb_file(false);
    two_grids.replace(two_grids.find("density"), 7, "heating");
    two_grids += two_grids;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.vol", hollow, "cut short"},
        {"a.vol", "VOL\2" + vol_file().substr(4), "version 3"},
        {"a.vol", vol_file(1e9F), "too dense"},
        {"a.vdb", "VDB", "nanovdb_convert"},
        {"a.nvdb", nanovdb_file(true).substr(0, 300), "cut short"},
        {"a.nvdb", nanovdb_file(true, 9000), "along a side"},
        {"a.nvdb", two_grids, "none of its grids is named"},
        {"a.nvdb", vol_file(), "no NanoVDB file"}};
    for (const auto& broken : cases) {
        EXPECT_TRUE(contains(error_of([&] { with_grid(broken[0], broken[1]); }), broken[2]));
    }
}

TEST_F(MediaFiles, TheOldDialectGivesCoefficientsAndNeedsNoBsdf) {
    const SceneDescription scene = load_xml(
        "<shape type='cube'><medium type='homogeneous' name='interior'><rgb name='sigmaS' "
        "value='3'/>"
        "<rgb name='sigmaA' value='1'/><float name='scale' value='2'/></medium></shape>" +
            constant_sky,
        "0.5.0");
    EXPECT_TRUE(near_rgb(scene.media.at(0).extinction, {8, 8, 8}));
    EXPECT_TRUE(near_rgb(scene.media.at(0).albedo, {0.75, 0.75, 0.75}));
    EXPECT_TRUE(
        is_black(material_as<MaskMaterial>(scene, scene.shapes.at(0).material).opacity.factor));
}

/// The mirror of pbrt's camera must turn neither a shape inside out nor a grid about.
TEST_F(MediaFiles, PbrtsMediaAbsorbWhereTheyStand) {
    const std::string ball =
        " Material 'interface' MediumInterface 'm' '' Translate .5 .5 0 Shape 'sphere' 'float "
        "radius' 3";
    const std::string grid = " 'integer nx' 4 'point3 p1' [1 1 2] ";
    const std::string black = " 'rgb sigma_a' [.5 .5 .5] 'rgb sigma_s' [0 0 0] ";
    const double dimmed = std::exp(-1);
    const std::vector<std::pair<std::string, std::vector<double>>> cases{
        {"'homogeneous' 'float scale' .336" + black, {dimmed, dimmed, dimmed, dimmed}},
        {"'uniformgrid' 'float density' [0 0 1 1]" + grid + black, {0.947, 0.395, 0.947, 0.395}},
        {"'rgbgrid' 'rgb sigma_a' [1 1 1] 'rgb sigma_s' [0 0 0] 'float scale' 2 'point3 p1' [.5 1 "
         ".5]",
         {-1}}};
    for (const auto& [medium, expected] : cases) {
        const std::string world = white_sky + "MakeNamedMedium 'm' 'string type' " + medium + ball;
        std::vector<double> right =
            expected.size() > 1 ? expected : std::vector{dimmed, 1.0, dimmed, 1.0};
        const std::string depth = " Integrator 'volpath' 'integer maxdepth' 0 ";
        EXPECT_TRUE(shows(render(world, depth + above_square, 2, 4096), right, 0.015)) << medium;
        std::ranges::reverse(right);
        const std::string mirrored = std::string(above_square).substr(std::strlen("Scale -1 1 1"));
        EXPECT_TRUE(shows(render(world, depth + mirrored, 2, 4096), right, 0.015)) << medium;
    }
}

TEST_F(MediaFiles, PbrtsCameraIsInTheMediumOutside) {
    const std::string fog = "MakeNamedMedium 'm' 'string type' 'homogeneous' 'float g' .3 ";
    const SceneDescription scene =
        load(white_sky, fog + "MediumInterface '' 'm' Camera 'perspective'");
    EXPECT_EQ(scene.camera_medium, 0U);
    EXPECT_FLOAT_EQ(scene.media.at(0).anisotropy, 0.3F);
    EXPECT_TRUE(contains(error_of([&] { load("MediumInterface 'gone' '' Shape 'sphere'"); }),
                         "no medium is named"));
}

TEST(MediaEdits, GiveTheBytesOfAFreshScene) {
    Scene scene = Scene::load(source_path("tests/scenes/media.xml"));
    Renderer renderer({.name = "cpu"});
    Image last = renderer.render(scene, sized(12, 9, 2)).image();
    const auto expect_a_new_image = [&] {
        const Image image = renderer.render(scene, sized(12, 9, 2)).image();
        EXPECT_FALSE(same_bytes(image, last));
        const Scene fresh(scene.description());
        EXPECT_TRUE(
            same_bytes(image, Renderer({.name = "cpu"}).render(fresh, sized(12, 9, 2)).image()));
        last = image;
    };
    scene.set_medium({0}, {splat(0.5F)});
    expect_a_new_image();
    scene.set_surrounding_medium({});
    EXPECT_FALSE(scene.description().shapes.back().exterior);
    expect_a_new_image();
    const Scene cloud = Scene::load(source_path("scenes/cloud.xml"));
    for (int round = 0; round < 2; ++round) {
        const ObjectHandle model = scene.add_model(
            cloud, Transform::translate({0, 0.5, 1}) * Transform::scale({0.5, 0.5, 0.5}));
        EXPECT_FLOAT_EQ(scene.medium({3}).extinction.x, 120);
        expect_a_new_image();
        scene.remove(model);
        expect_a_new_image();
    }
    EXPECT_EQ(scene.description().media.size(), 4U);
    EXPECT_TRUE(
        contains(error_of([&] { scene.add_medium({.albedo = splat(2)}); }), "albedo is above 1"));
    EXPECT_TRUE(contains(
        error_of([&] { scene.add_medium({.density = VoxelGrid{2, 2, 2, 1, {}}}); }), "needs 8"));
}

TEST(PublicMedia, TheTeapotCloudHasItsVoxels) {
    const char* folder = std::getenv("REKINDLE_SCENES");
    if (folder == nullptr) GTEST_SKIP() << "REKINDLE_SCENES is not set";
    SceneBuilder builder("scene");
    const VoxelGrid grid = read_volume_file(
        std::string(folder) + "/pbrt/teapot_cloud/geometry/teapot_cloud-RENDER-0.85.nvdb", builder);
    // The file's own header counts its active voxels, and gives their box.
    EXPECT_EQ(grid.values.size() - std::ranges::count(grid.values, 0), 1'963'736U);
    EXPECT_NEAR(grid.to_world.point({1.5 / grid.width, 0, 0}).x, -1.0433, 1e-3);
}

}  // namespace
}  // namespace rekindle::test
