#include <random>

#include "formats/gltf_test.h"
#include "import/gltf/uri.h"

namespace rekindle::test {
namespace {

using GltfFile = GltfTest;

std::string base64(const std::string& bytes) {
    const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const int pair = uint8_t(bytes[bit / 8]) << 8 | uint8_t(bytes.c_str()[bit / 8 + 1]);
        text += digits[(pair >> (10 - bit % 8)) & 63];
    }
    return text.append(-text.size() % 4, '=');
}

TEST_F(GltfFile, NamesAreDecodedThenOpened) {
    for (const auto& [file, uri] : std::vector<std::pair<std::string, std::string>>{
             {"my maps/wall.png", "my%20maps%2Fwall.png"},
             {"a+b.png", "a+b.png"},
             {"100%.png", "100%.png"},
             {"as%20typed.png", "as%20typed.png"},
             {"m\xC3\xBCr.png", "m%C3%BCr.png"},
             {"maps/oak floor.png", R"(.\\Maps\\Oak Floor.PNG)"},
             {"maps/tile.png", "file:///C:/Users/me/maps/tile.png"}}) {
        write_png(file, {1, 2, 3}, 5);
        use_image(R"({"uri": ")" + uri + "\"}");
        const SceneDescription scene = load();
        EXPECT_EQ(scene.warnings, std::vector<std::string>{});
        EXPECT_EQ(scene.bitmaps.at(0).width, 5) << uri;
        EXPECT_TRUE(std::filesystem::equivalent(scene.files.back(), path(file)));
    }
}

TEST_F(GltfFile, DataUrisOfAnyTypeHoldBuffersAndImages) {
    write_png("a.png", {1, 2, 3}, 5);
    use_image(R"({"uri": "data:image/x-png;base64,)" + base64(read("a.png")) + "\"}");
    const auto scene = load_scene(write("a.gltf", text("data:;base64," + base64(buffer()))));
    EXPECT_TRUE(near(mesh_of(scene).positions.at(2), {1, 1, 0}));
    EXPECT_EQ(scene.bitmaps.at(0).width, 5);
}

TEST(GltfUri, Base64GivesBackAnyBytesWithOrWithoutPadding) {
    std::mt19937 random(1);
    for (size_t size = 0; size < 200; ++size) {
        std::string bytes(size, '\0');
        for (char& byte : bytes) byte = char(random());
        const std::string padded = "data:;base64," + base64(bytes);
        for (std::string uri : {padded, padded.substr(0, padded.find('='))}) {
            ASSERT_TRUE(gltf::decode_data_uri(uri));
            EXPECT_EQ(uri, bytes) << size;
        }
    }
}

TEST_F(GltfFile, UnusedObjectsAreCheckedToo) {
    write("data.bin", buffer());
    const std::string good = text();
    for (const auto& [property, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("cameras": [{"type": "perspective"}])", R"(cameras[0]: "perspective" is missing)"},
             {R"("cameras": [{"type": "orthographic", "perspective": {"yfov": 1, "znear": 1}}])",
              R"(cameras[0]: "orthographic" is missing)"},
             {R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot"}]}})",
              R"(lights[0]: "spot" is missing)"},
             {R"("materials": [{"alphaMode": 1}])", "materials[0].alphaMode: must be a string"}}) {
        const auto file = write("model.gltf", replaced(good, "{", "{" + property + ","));
        EXPECT_TRUE(contains(error_of([&] { load_scene(file); }), message));
    }
    set("/accessors/-", R"({"type": "SCALAR", "componentType": 5123, "count": 3})");
    set("/meshes/-", R"({"primitives": [{"attributes": {}, "indices": 3}]})");
    EXPECT_TRUE(contains(refusal(), "accessors[3]: as indices, it needs a bufferView"));
}

TEST_F(GltfFile, WholeNumbersMayHaveAPointAndNullIsAbsent) {
    const Mesh clean = mesh_of(load());
    set("/nodes/0", R"({"mesh": 0.0, "matrix": null, "extensions": null})");
    set("/accessors/0/count", "4e0");
    set(primitive + "/attributes/NORMAL", "null");
    EXPECT_TRUE(mesh_of(load()).positions == clean.positions);
}

TEST_F(GltfFile, FilesAsTheyAreSavedGiveTheCleanMesh) {
    const Mesh clean = mesh_of(load());
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : text("Bin\\Long.BIN")) windows += c == '\n' ? "\r\n" : std::string(1, c);
    write("bin/long.bin", buffer() + "padding");
    for (const auto& file : {write("sc\xC3\xA8ne 1.GLTF", windows), write("binary.gltf", glb()),
                             write("text.GLB", text())}) {
        EXPECT_TRUE(mesh_of(load_scene(file)).positions == clean.positions) << file;
    }
}

TEST_F(GltfFile, WhatIsMissingOrIgnoredWarnsOnce) {
    use_image(R"({"uri": "lost%20map.png"})");
    merge(R"({"extensionsUsed": ["EXT_materials_bump", "KHR_texture_transform"],
              "animations": [{}, {}]})");
    set("/materials/0/normalTexture/index", "0");
    const std::vector<std::string> warnings = load().warnings;
    ASSERT_EQ(warnings.size(), 3);
    EXPECT_TRUE(contains(warnings[0], "\"EXT_materials_bump\" was ignored"));
    EXPECT_TRUE(contains(warnings[1], "animations were ignored"));
    EXPECT_TRUE(
        contains(warnings[2], "\"lost map.png\" was not found (looked in " + path("").string()));
}

TEST_F(GltfFile, BadValuesNameThePlaceAndTheCause) {
    write("data.bin", buffer());
    const std::string good = text();
    const std::vector<std::array<std::string, 3>> cases{
        {"\"mesh\": 0", "\"mesh\": 1", "nodes[0].mesh: the index 1 is out of range"},
        {"\"mesh\": 0", "\"mesh\": -1", "nodes[0].mesh: the index -1 is out of range"},
        {"\"mesh\": 0", R"("mesh": "0")", "nodes[0].mesh: must be a number"},
        {"\"mesh\": 0", "\"mesh\": 0.5", "0.5 is not a whole number"},
        {"\"mesh\": 0", "\"scale\": [1, 1]", "nodes[0].scale: must have 3 entries, not 2"},
        {"\"mesh\": 0", "\"scale\": [1, 1, NaN]", "the JSON is not valid: parse error at line"},
        {"\"mesh\": 0", "\"scale\": [1, 1, 1e999]", "number overflow"},
        {"\"mesh\": 0", "\"children\": [0]", "nodes[0]: it is its own descendant"},
        {"\"mesh\": 0", R"("children": [1, 1]}, {"mesh": 0)",
         "nodes[1]: it is a child of nodes[0] and again"},
        {"\"mesh\": 0", "\"extras\": " + std::string(100'000, '['), "64 levels of nesting"},
        {"\"mesh\": 0", "\"extras\": 0", "its scene has no triangles"},
        {"\"POSITION\": 0", "\"POSITION\": 7",
         "meshes[0].primitives[0].attributes.POSITION: the index 7"},
        {"\"POSITION\": 0", "\"POSITION\": 1",
         "accessors[1]: as POSITION, its elements have 2 components"},
        {"\"count\": 4", "\"count\": 3",
         "accessors[2]: as indices, element 5 is 3, but there are 3 vertices"},
        {"\"count\": 4", "\"count\": 2000000000", "but bufferViews[0] has 48"},
        {"\"count\": 6", "\"count\": 5", "meshes[0]: 5 corners are not whole triangles"},
        {"\"count\": 6", "\"size\": 6", "accessors[2]: \"count\" is missing"},
        {"\"byteOffset\": 0", "\"byteOffset\": 60", "bufferViews[0]: it ends at byte 108"},
        {"\"byteOffset\": 0", "\"byteOffset\": 18446744073709551615", "bufferViews[0].byteOffset"},
        {"\"byteOffset\": 0", "\"byteStride\": 8", "take 12 bytes, but byteStride is 8"},
        {"\"byteOffset\": 0", "\"byteStride\": 14", "[0].byteStride: 14 is not a multiple of 4"},
        {"data.bin", "data:text/plain,abc", "buffers[0]: its data URI is not in base64"},
        {"data.bin", "data:;base64,=", "buffers[0]: its data URI holds nothing"},
        {"\"byteLength\": 92", "\"byteLength\": 93", "data.bin has 92 bytes; is it truncated?"},
        {"data.bin", "lost.bin", "buffers[0]: \"lost.bin\" was not found (looked in /"},
        {"\"2.0\"", "\"1.0\"", "this is glTF \"1.0\""},
        {"{", R"({"extensionsRequired": ["EXT_texture_avif"],)", "requires EXT_texture_avif"},
        {"{", "\xFF\xFE{", "UTF-16"},
        {"{", "version https://git-lfs.github.com/spec/v1", "Git LFS"}};
    for (const auto& [from, to, message] : cases) {
        const auto file = write("model.gltf", replaced(good, from, to));
        const std::string error = error_of([&] { load_scene(file); });
        EXPECT_TRUE(contains(error, "model.gltf") && contains(error, message)) << error;
    }
}

TEST_F(GltfFile, SmallFlawsCostAWarning) {
    write_png("a.png", {1, 2, 3});
    use_image(R"({"uri": "a.png"})");
    const std::string nans = add_accessor(std::string(48, '\xFF'), "VEC3", 4);
    merge(R"({"samplers": [{}], "textures": [{"source": 0, "sampler": 0}]})");
    write("data.bin", buffer());
    const std::string good = text();
    const std::vector<std::array<std::string, 3>> cases{
        {R"("uri": "a.png")", R"("bufferView": 0)", "images[0]: not a whole PNG"},
        {R"("uri": "a.png")", R"("uri": "data:,?")", "images[0]: not a whole PNG"},
        {R"("uri": "a.png")", R"("name": "")", "neither a uri nor a bufferView"},
        {R"("POSITION")", R"("NORMAL": )" + nans + R"(, "POSITION")", "normals that are not"},
        {R"("POSITION")", R"("COLOR_0": )" + nans + R"(, "POSITION")", "colours that are not"},
        {R"("mesh")", R"("rotation": [0, 0, 0, 0], "mesh")", "rotations that are all zeros"},
        {"{}", R"({"wrapS": 0})", "0 is not a wrapping mode"},
        {R"("pbr)", R"("alphaMode": "opaque", "pbr)", "alphaMode: \"opaque\" is not one of"},
        {R"("baseC)", R"("roughnessFactor": -1e-7, "baseC)", "out of range, and counts as 0"},
        {R"("baseC)", R"("baseColorFactor": [1, 1, 1], "baseC)", "it has 3 numbers"}};
    for (const auto& [from, to, message] : cases) {
        const SceneDescription scene = load_scene(write("model.gltf", replaced(good, from, to)));
        ASSERT_EQ(scene.warnings.size(), 1) << to;
        EXPECT_TRUE(contains(scene.warnings[0], message));
        EXPECT_TRUE(near(area_vector(mesh_of(scene), 0), {0, 0, 0.5}));
        for (const Vec3 normal : mesh_of(scene).normals) EXPECT_EQ(normal, (Vec3{0, 0, 1}));
    }
}

TEST_F(GltfFile, BadDataNameTheirAccessor) {
    set(primitive + "/attributes/POSITION", add_accessor(std::string(48, '\xFF'), "VEC3", 4));
    EXPECT_TRUE(contains(refusal(), "accessors[3]: as POSITION, element 0 is not finite"));
    set(primitive + "/attributes/POSITION", "0");
    set("/accessors/0/sparse", R"({"count": 4, "values": {"bufferView": 0},
                                   "indices": {"bufferView": 2, "componentType": 5123}})");
    EXPECT_TRUE(contains(refusal(), "sparse index 3 is 0, but they must rise"));
    set("/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 1000000000})");
    EXPECT_TRUE(contains(refusal(), "without a bufferView, its count may be at most"));
    set("/accessors/0/count", "15000000");
    set(primitive, R"({"attributes": {"POSITION": 0}})");
    EXPECT_TRUE(contains(refusal(), "triangles from so few bytes"));
}

TEST_F(GltfFile, ImagesThatClaimTooManyPixelsAreNotDecoded) {
    write_png("a.png", {1, 2, 3});
    const auto size = [](uint32_t side) { return pack({side, side}, std::endian::big); };
    const std::string view = add_view(replaced(read("a.png"), size(2), size(16384)));
    for (int i = 0; i < 16; ++i) {
        const std::string number = std::to_string(i);
        set("/images/" + number + "/bufferView", view);
        set("/textures/" + number + "/source", number);
        set("/materials/" + number + "/normalTexture/index", number);
        set("/meshes/0/primitives/" + number,
            R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": )" +
                number + "}");
    }
    EXPECT_TRUE(contains(refusal(), "pixels in all of a scene's images"));
}

TEST_F(GltfFile, ADeepChainOfNodesIsRead) {
    constexpr int depth = 50'000;
    std::string chain;
    for (int i = 1; i <= depth; ++i) {
        chain += R"("translation": [0,0,1], "children": [)" + std::to_string(i) + "]}, {";
    }
    write("data.bin", buffer());
    const auto file = write("a.gltf", replaced(text(), "\"mesh\": 0", chain + "\"mesh\": 0"));
    EXPECT_EQ(mesh_of(load_scene(file)).positions.at(0).z, depth);
}

TEST_F(GltfFile, TruncationIsRefusedAndDamageSurvived) {
    const std::string good = glb();
    const auto read = [&](const std::string& bytes) { return load_scene(write("a.glb", bytes)); };
    for (size_t size = 0; size < good.size(); ++size) {
        EXPECT_TRUE(contains(error_of([&] { read(good.substr(0, size)); }), "a.glb")) << size;
    }
    expect_damage_is_survived(good, read);
}

}  // namespace
}  // namespace rekindle::test
