#include <numbers>

#include "formats/gltf_test.h"

namespace rekindle::test {
namespace {

class GltfAnimation : public GltfTest {
protected:
    /// The first animation, "Move", has keys at 1 and 3 seconds.
    void animate(const std::string& target, const std::string& values,
                 const std::string& interpolation = "LINEAR") {
        set("/animations", R"([{"name": "Move"}, {"channels": [], "samplers": []}])");
        set("/animations/0/channels/0", R"({"sampler": 0, "target": )" + target + "}");
        set("/animations/0/samplers/0",
            R"({"input": )" + add_accessor(pack<float>({1, 3}), "SCALAR", 2) +
                R"(, "interpolation": ")" + interpolation + R"(", "output": )" + values + "}");
    }
    SceneDescription pose(double seconds) const {
        return load({.animation = "Move", .seconds = seconds});
    }
    /// The corner that is stored at (1, 0, 0).
    Vec3d corner(double seconds) const { return mesh_of(pose(seconds)).positions.at(1); }

    const std::string translation = R"({"node": 0, "path": "translation"})";
};

TEST_F(GltfAnimation, ValuesGoFromKeyToKeyAndHoldOutside) {
    const std::string values = add_accessor(pack<float>({0, 2, 0, 0, 6, 0}), "VEC3", 2);
    animate(translation, values);
    for (const auto& [seconds, y] : {std::pair(0.0, 2.0), {1, 2}, {1.5, 3}, {3, 6}, {9, 6}}) {
        EXPECT_TRUE(near(corner(seconds), {1, y, 0})) << seconds;
    }
    EXPECT_TRUE(pose(3).warnings.empty());
    EXPECT_TRUE(near(mesh_of(load_scene(write("a.glb", glb()), {.seconds = 2})).positions.at(1),
                     {1, 4, 0}));
    EXPECT_TRUE(contains(pose(9).warnings.at(0), "ends at 3 s"));
    animate(translation, values, "STEP");
    EXPECT_TRUE(near(corner(2.9), {1, 2, 0}));
}

TEST_F(GltfAnimation, ACubicSplineThroughACubicIsThatCubic) {
    // y = t³ has the slopes 3 and 27.
    animate(translation,
            add_accessor(pack<float>({9, 9, 9, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 9, 9, 9}),
                         "VEC3", 6),
            "CUBICSPLINE");
    EXPECT_TRUE(near(corner(1.5), {1, 3.375, 0}));
}

TEST_F(GltfAnimation, RotationsTurnEvenlyAndTheShorterWay) {
    const float half = std::sqrt(0.5F);
    animate(R"({"node": 0, "path": "rotation"})",
            add_accessor(pack<float>({0, 0, 0, 1, 0, 0, -half, -half}), "VEC4", 2));
    EXPECT_TRUE(
        near(corner(1.5), {std::cos(std::numbers::pi / 8), std::sin(std::numbers::pi / 8), 0}));
}

TEST_F(GltfAnimation, MorphTargetsHaveAWeightEach) {
    set(primitive + "/targets", R"([{}, {"POSITION": 0}])");
    animate(R"({"node": 0, "path": "weights"})",
            add_accessor(pack<float>({9, 0, 9, 2}), "SCALAR", 4));
    EXPECT_TRUE(near(corner(2), {2, 0, 0}));
}

TEST_F(GltfAnimation, PointersMoveOtherValuesButCannotBreakTheFile) {
    const auto point_at = [&](const std::string& pointer) {
        animate(R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" +
                    pointer + "\"}}}",
                add_accessor(pack<uint8_t>({1, 0}), "SCALAR", 2, 5121), "STEP");
    };
    point_at("/nodes/0/extensions/KHR_node_visibility/visible");
    EXPECT_TRUE(pose(2).shapes.size() == 1 && pose(3).shapes.empty());
    point_at("/nodes/2000000000/scale");
    EXPECT_TRUE(contains(pose(2).warnings.at(0), "there is no such value"));
    point_at("/nodes/0/mesh");
    EXPECT_TRUE(contains(error_of([&] { pose(2); }), "the index 1 is out of range"));
}

TEST_F(GltfAnimation, IsChosenByNameOrNumberAndCheckedOnlyThen) {
    animate(translation, add_accessor(pack<float>({0, 2, 0, 0, 6, 0}), "VEC3", 2));
    EXPECT_TRUE(near(mesh_of(load({.animation = "0"})).positions.at(1), {1, 2, 0}));
    EXPECT_TRUE(contains(error_of<OptionError>([&] { load({.animation = "Run"}); }),
                         "it has 0 (\"Move\"), 1"));
    set("/animations/0/samplers/0/input", "99");
    EXPECT_TRUE(near(mesh_of(load()).positions.at(1), {1, 0, 0}));
    EXPECT_TRUE(contains(error_of([&] { pose(0); }), "animations[0].samplers[0].input: the index"));
}

}  // namespace
}  // namespace rekindle::test
