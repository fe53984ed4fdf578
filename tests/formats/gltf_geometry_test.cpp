#include "formats/gltf_test.h"
#include "rekindle/options.h"

namespace rekindle::test {
namespace {

using GltfGeometry = GltfTest;

TEST_F(GltfGeometry, ABareModelIsFramedAndLit) {
    for (const SceneDescription& scene : {load(), load_glb()}) {
        EXPECT_EQ(mesh_of(scene).triangles, (Triangles{{0, 1, 2}, {0, 2, 3}}));
        EXPECT_TRUE(near(mesh_of(scene).positions.at(2), {1, 1, 0}));
        EXPECT_TRUE(scene.sky && scene.cameras.size() == 1 && scene.warnings.empty());
    }
}

TEST_F(GltfGeometry, ChildrenAreScaledTurnedAndMovedBeforeTheirParents) {
    merge(R"({"nodes": [
        {"children": [1], "matrix": [1,0,0,0, 0,0,1,0, 0,-1,0,0, 5000000.25,0,0,1]},
        {"mesh": 0.0, "scale": [2,3,1], "rotation": [0,0,0.707,0.707], "translation": [0,0,7]},
        {"mesh": 0}]})");
    const SceneDescription scene = load();
    ASSERT_EQ(scene.shapes.size(), 1);  // the third node is in no scene
    EXPECT_TRUE(near(mesh_of(scene).positions.at(2), {4999997.25, -7, 2}));
}

TEST_F(GltfGeometry, AMirrorKeepsTheFrontAndAScaleOfZeroHides) {
    merge(R"({"scenes": null, "nodes": [{"mesh": 0, "scale": [-1,1,1]},
                                        {"mesh": 0, "scale": [0,0,0]}]})");
    const SceneDescription scene = load();
    ASSERT_EQ(scene.shapes.size(), 1);
    EXPECT_TRUE(near(area_vector(mesh_of(scene), 0), {0, 0, 0.5}));
}

TEST_F(GltfGeometry, StripsAndFansCoverTheSquare) {
    const std::string strip = add_accessor(pack<uint8_t>({0, 1, 3, 2}), "SCALAR", 4, 5121);
    set("/meshes/0/primitives", R"([{"attributes": {"POSITION": 0}, "mode": 6},
        {"attributes": {"POSITION": 0}, "mode": 1},
        {"attributes": {"POSITION": 0}, "mode": 5, "indices": )" +
                                    strip + "}]");
    const SceneDescription scene = load();
    ASSERT_EQ(scene.shapes.size(), 2);
    for (const size_t shape : {0, 1}) {
        EXPECT_TRUE(near(area_vector(mesh_of(scene, shape), 0), {0, 0, 0.5}));
        EXPECT_TRUE(near(area_vector(mesh_of(scene, shape), 1), {0, 0, 0.5}));
    }
    EXPECT_TRUE(contains(scene.warnings.at(0), "points, lines"));
}

TEST_F(GltfGeometry, AccessorsMayBeStridedNormalizedAndSparse) {
    const std::string interleaved = add_view(
        pack<int16_t>({9, 0, 0, 0, 9, 32767, 0, 0, 9, 32767, 32767, 0, 9, -32768, 32767, 0}), 8);
    set("/accessors/0", R"({"byteOffset": 2, "componentType": 5122, "normalized": true,
        "count": 4, "type": "VEC3", "bufferView": )" +
                            interleaved + "}");
    set("/accessors/0/sparse", R"({"count": 2, "indices": {"componentType": 5121, "bufferView": )" +
                                   add_view(pack<uint8_t>({0, 2})) +
                                   R"(}, "values": {"bufferView": 4}})");
    set("/accessors/0/sparse/values/bufferView",
        add_view(pack<int16_t>({0, 0, 32767, 0, -32767, 0})));
    EXPECT_TRUE(mesh_of(load()).positions ==
                (std::vector<Vec3d>{{0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {-1, 1, 0}}));
    set("/accessors/0/bufferView", "null");
    set(primitive + "/material", "0");
    set("/materials/0/doubleSided", "true");  // or one of the two triangles would move
    EXPECT_TRUE(mesh_of(load()).positions ==
                (std::vector<Vec3d>{{0, 0, 1}, {0, 0, 0}, {0, -1, 0}, {0, 0, 0}}));
}

TEST_F(GltfGeometry, PrimitivesThatShareVerticesKeepOnlyTheirOwn) {
    set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "indices": )" +
                                      add_accessor(pack<uint32_t>({2, 3, 1}), "SCALAR", 3, 5125) +
                                      "}");
    EXPECT_TRUE(mesh_of(load(), 1).positions ==
                (std::vector<Vec3d>{{1, 1, 0}, {0, 1, 0}, {1, 0, 0}}));
}

TEST_F(GltfGeometry, MorphTargetsTakeTheNodesWeightsOrElseTheMeshs) {
    set(primitive + "/targets", R"([{"POSITION": 0}])");
    set("/meshes/0/weights", "[0.5]");
    EXPECT_TRUE(near(mesh_of(load()).positions.at(2), {1.5, 1.5, 0}));
    set("/nodes/0/weights", "[2]");
    EXPECT_TRUE(near(mesh_of(load()).positions.at(2), {3, 3, 0}));
}

TEST_F(GltfGeometry, JointsPlaceASkinnedMeshAndItsNodeDoesNot) {
    merge(R"({"skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0, "scale": [9,9,9]},
              {"translation": [0,0,4]}, {"scale": [2,2,2]}]})");
    set("/skins/0/inverseBindMatrices",
        add_accessor(pack<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,  //
                                  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1}),
                     "MAT4", 2));
    const std::string joints = pack<uint8_t>({0, 1, 0, 0});
    const std::string weights = pack<float>({0.25, 0.75, 0, 0});
    set(primitive + "/attributes/JOINTS_0",
        add_accessor(joints + joints + joints + joints, "VEC4", 4, 5121));
    set(primitive + "/attributes/WEIGHTS_0",
        add_accessor(weights + weights + weights + weights, "VEC4", 4));
    EXPECT_TRUE(
        near(mesh_of(load()).positions.at(2), Vec3d{1, 1, 4} * 0.25 + Vec3d{4, 2, 0} * 0.75));
    set("/skins/0/joints", "[1]");
    EXPECT_TRUE(contains(refusal(), "as JOINTS_0, element 0 is 1, but there are 1 joints"));
}

TEST_F(GltfGeometry, JointsThatMirrorKeepTheFront) {
    merge(
        R"({"skins": [{"joints": [1]}], "nodes": [{"mesh": 0, "skin": 0}, {"scale": [-1,1,1]}]})");
    set(primitive + "/attributes/JOINTS_0", add_accessor(std::string(16, '\0'), "VEC4", 4, 5121));
    set(primitive + "/attributes/WEIGHTS_0",
        add_accessor(std::string(16, '@'), "VEC4", 4, 5121, true));
    const Mesh mesh = mesh_of(load());
    EXPECT_TRUE(mesh.faces_by_winding && near(mesh.positions.at(2), {-1, 1, 0}));
    EXPECT_TRUE(near(area_vector(mesh, 0), {0, 0, 0.5}));
}

TEST_F(GltfGeometry, AHiddenNodeHidesItsChildrensMeshesAndLightsButNoCamera) {
    merge(R"({"cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "nodes": [{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
                  {"mesh": 0, "camera": 0, "name": "eye", "extensions": {
                      "KHR_node_visibility": {"visible": true}, "KHR_lights_punctual": {"light": 0}}}]})");
    const SceneDescription scene = load();
    EXPECT_TRUE(scene.shapes.empty() && scene.lights.empty() && scene.cameras.at(0).name == "eye");
}

TEST_F(GltfGeometry, AnImageOfAnyShapeHoldsAllOfACamerasView) {
    merge(R"({"scenes": null, "nodes": [{"mesh": 0}, {"camera": 0}, {"camera": 1}], "cameras": [
        {"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "aspectRatio": 2}},
        {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2, "znear": 0, "zfar": 9}}]})");
    const SceneDescription scene = load();
    for (const auto& [camera, half_height] : {std::pair(0, std::tan(0.5)), {1, 2}}) {
        for (const auto& [width, widths] : {std::pair(50, 2), {200, 2}, {300, 3}}) {
            EXPECT_NEAR(half_view_width(scene.cameras.at(camera), {width, 100}),
                        widths * half_height, 1e-5);
        }
    }
}

TEST_F(GltfGeometry, GpuInstancesShareOneGroup) {
    const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";
    set("/nodes/0/translation", "[0, 0, 5]");
    set(attributes + "TRANSLATION", add_accessor(pack<float>({0, 0, 0, 3, 0, 0}), "VEC3", 2));
    set(attributes + "ROTATION",
        add_accessor(pack<int8_t>({0, 0, 0, 127, 0, 0, 127, 0}), "VEC4", 2, 5120, true));
    set(attributes + "SCALE", add_accessor(pack<float>({1, 1, 1, 2, 2, 2}), "VEC3", 2));
    const SceneDescription scene = load();
    EXPECT_TRUE(scene.shapes.empty() && scene.groups.size() == 1 && scene.instances.size() == 2);
    EXPECT_TRUE(near(scene.instances.at(1).to_world.point({1, 1, 0}), {1, -2, 5}));
    set(attributes + "SCALE", "0");
    EXPECT_TRUE(contains(refusal(), "as SCALE, it has 4 elements, where 2 are needed"));
}

TEST_F(GltfGeometry, RepeatedMeshesBecomeInstancesOnlyIfThatSavesMemory) {
    merge(R"({"scenes": null, "nodes": [{"mesh": 0}, {"mesh": 0}, {"mesh": 0}]})");
    EXPECT_EQ(load().shapes.size(), 3);
    constexpr int corners = 3 * 200'000;
    set(primitive + "/indices", add_accessor(std::string(corners, '\0'), "SCALAR", corners, 5121));
    const SceneDescription scene = load();
    EXPECT_TRUE(scene.shapes.empty() && scene.groups.size() == 1 && scene.instances.size() == 3);
}

TEST_F(GltfGeometry, CamerasLookAlongMinusZWhateverTheirScale) {
    merge(R"({"scenes": null, "cameras": [
        {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.1, "aspectRatio": 0.5}},
        {"type": "orthographic", "name": "plan",
         "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 9}}],
      "nodes": [{"mesh": 0}, {"camera": 0, "name": "eye", "translation": [1,2,3], "scale": [5,5,5]},
                {"camera": 1}]})");
    const SceneDescription scene = load();
    const CameraDescription& eye = scene.cameras.at(0);
    EXPECT_TRUE(near(eye.to_world.point({1, 1, 1}), {0, 3, 2}));
    EXPECT_TRUE(eye.name == "eye" && eye.fov_axis == FovAxis::Y && eye.near_clip == 0.1);
    EXPECT_NEAR(eye.fov_degrees, 28.6479, 1e-4);
    EXPECT_TRUE(scene.settings.width == 640 && scene.settings.height == 1280);
    const CameraDescription& plan = scene.cameras.at(1);
    EXPECT_TRUE(plan.name == "plan" && plan.projection == Projection::Orthographic);
    EXPECT_TRUE(near(plan.to_world.point({1, 0, 1}), {-3, 0, -1}));
}

TEST_F(GltfGeometry, PunctualLightsReplaceTheSky) {
    merge(R"({"scenes": null, "extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "point", "color": [1, 0.5, 0], "intensity": 10000000000},
        {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
        {"type": "directional"}]}}})");
    for (const std::string light : {"0", "1", "2"}) {
        set("/nodes/-", R"({"translation": [1,2,3], "rotation": [-1,0,0,1],
            "extensions": {"KHR_lights_punctual": {"light": )" +
                            light + "}}}");
    }
    const SceneDescription scene = load();
    EXPECT_FALSE(scene.sky);
    const auto& point = std::get<PointLight>(scene.lights.at(0));
    EXPECT_TRUE(near(point.position, {1, 2, 3}) && near_rgb(point.intensity, {1e10, 5e9, 0}));
    const auto& spot = std::get<SpotLight>(scene.lights.at(1));
    EXPECT_TRUE(near(spot.to_world.z, {0, -1, 0}));
    EXPECT_NEAR(spot.cutoff_degrees, 28.6479, 1e-4);
    EXPECT_TRUE(near(std::get<DirectionalLight>(scene.lights.at(2)).direction, {0, -1, 0}));
}

}  // namespace
}  // namespace rekindle::test
