#include "pbrt/pbrt_test.h"

namespace rekindle::test {
namespace {

TEST(PublicPbrtScenes, LoadWhole) {
    const char* folder = std::getenv("REKINDLE_SCENES");
    if (folder == nullptr) GTEST_SKIP() << "REKINDLE_SCENES is not set";
    struct Expected {
        const char* name;
        size_t shapes, warnings;
    };
    for (const auto& [name, shapes, warnings] : {Expected{"killeroos/killeroo-simple", 5, 0},
                                                 {"killeroos/killeroo-moving", 5, 1},
                                                 {"killeroos/killeroo-gold", 5, 0},
                                                 {"killeroos/killeroo-coated-gold", 5, 1},
                                                 {"veach-mis/veach-mis", 10, 0},
                                                 {"volumetric-caustic/volumetric-caustic", 8, 1}}) {
        const SceneDescription scene = load_scene(fmt::format("{}/pbrt/{}.pbrt", folder, name));
        EXPECT_EQ(scene.shapes.size(), shapes) << name;
        EXPECT_EQ(scene.warnings.size(), warnings) << name;
    }
}

}  // namespace
}  // namespace rekindle::test
