#include <omp.h>

#include "import/bitmap_file.h"
#include "import/import_test.h"

namespace rekindle::test {
namespace {

class PublicScenes : public testing::Test {
protected:
    void SetUp() override {
        const char* variable = std::getenv("REKINDLE_SCENES");
        if (variable == nullptr) GTEST_SKIP() << "REKINDLE_SCENES is not set";
        folder = variable;
    }

    std::filesystem::path folder;
};

size_t triangle_count(const SceneDescription& scene) {
    size_t count = 0;
    for (const Shape& shape : scene.shapes) {
        if (const auto* mesh = std::get_if<Mesh>(&shape.geometry)) count += mesh->triangles.size();
    }
    return count;
}

TEST_F(PublicScenes, LoadWhole) {
    const std::vector<std::pair<const char*, size_t>> scenes{{"conference/scene.xml", 331'179 + 2},
                                                             {"cornell-box/scene.xml", 36},
                                                             {"sponza/sponza.obj", 262'205}};
    for (const auto& [name, triangles] : scenes) {
        const SceneDescription scene = load_scene(folder / name);
        EXPECT_EQ(triangle_count(scene), triangles) << name;
        EXPECT_EQ(scene.warnings, std::vector<std::string>{}) << name;
    }
}

TEST_F(PublicScenes, CompressedModelsHaveTheAreaOfThePlainOnes) {
    const auto area_of = [&](const std::string& name) {
        const SceneDescription scene = load_scene(folder / name);
        double area = 0;
        for (size_t i = 0; i < mesh_of(scene).triangles.size(); ++i)
            area += length(area_vector(mesh_of(scene), i));
        return area;
    };
    EXPECT_NEAR(area_of("compressed/Duck-draco/Duck.gltf") / area_of("assets/Duck/Duck.glb"), 1,
                0.002);
    EXPECT_NEAR(area_of("compressed/CesiumMan-draco/CesiumMan.gltf") /
                    area_of("assets/CesiumMan/CesiumMan.glb"),
                1, 0.002);
    EXPECT_GT(area_of("compressed/meshopt/meshopt-no-fallback.gltf"), 0);
    EXPECT_EQ(load_scene(folder / "compressed/box-webp.gltf").warnings, std::vector<std::string>{});
}

TEST_F(PublicScenes, LitBoxesGetNoSky) {
    for (const auto& entry : std::filesystem::directory_iterator(folder / "cornellbox-mcguire")) {
        if (entry.path().extension() != ".obj" || entry.path().stem() == "water") continue;
        EXPECT_FALSE(load_scene(entry.path()).sky) << entry.path();
    }
}

TEST_F(PublicScenes, TheThreadCountChangesNothing) {
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    const SceneDescription serial = load_scene(folder / "living-room/scene.xml");
    omp_set_num_threads(4);
    const SceneDescription parallel = load_scene(folder / "living-room/scene.xml");
    omp_set_num_threads(threads);

    EXPECT_EQ(serial.warnings, std::vector<std::string>{});
    EXPECT_EQ(serial.warnings, parallel.warnings);
    ASSERT_EQ(serial.shapes.size(), parallel.shapes.size());
    for (size_t i = 0; i < serial.shapes.size(); ++i) {
        EXPECT_TRUE(mesh_of(serial, i).positions == mesh_of(parallel, i).positions);
    }
    for (size_t i = 0; i < serial.bitmaps.size(); ++i) {
        EXPECT_TRUE(serial.bitmaps[i].values == parallel.bitmaps.at(i).values);
    }
}

TEST_F(PublicScenes, CornellBoxesAreLitFromAboveAndSeenFromTheOpenSide) {
    for (const std::string name : {"Empty-CO", "Empty-RG", "Empty-Squashed", "Empty-White",
                                   "Glossy", "Mirror", "Original", "Sphere", "Water"}) {
        const auto scene = load_scene(folder / ("cornellbox-mcguire/CornellBox-" + name + ".obj"));
        EXPECT_TRUE(scene.warnings.empty()) << name;
        EXPECT_FALSE(scene.sky) << name;
        EXPECT_TRUE(near(scene.cameras.at(0).to_world.z, {0, 0, -1})) << name;
        for (size_t i = 0; i < scene.shapes.size(); ++i) {
            if (!scene.shapes[i].radiance) continue;
            EXPECT_LT(area_vector(mesh_of(scene, i), 0).y, 0) << name;
        }
    }
}

TEST_F(PublicScenes, TheLossySkyIsReadable) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "envmaps")) {
        if (entry.path().extension() != ".exr") continue;
        const Bitmap sky = read_bitmap(entry.path(), false);
        EXPECT_EQ(sky.width, 2 * sky.height);
        ++count;
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace rekindle::test
