#include "formats/gltf_test.h"

#include <nlohmann/json.hpp>

namespace rekindle::test {

using Json = nlohmann::json;

GltfTest::GltfTest()
    : json_(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "accessors": [], "bufferViews": [], "meshes": [{"primitives": [
                    {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}]})") {
    add_accessor(pack<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}), "VEC3", 4);
    add_accessor(pack<float>({0, 1, 1, 1, 1, 0, 0, 0}), "VEC2", 4);
    add_accessor(pack<uint16_t>({0, 1, 2, 0, 2, 3}), "SCALAR", 6, 5123);
}

void GltfTest::set(const std::string& pointer, const std::string& json) {
    Json root = Json::parse(json_);
    root[Json::json_pointer(pointer)] = Json::parse(json);
    json_ = root.dump();
}

void GltfTest::merge(const std::string& json) {
    Json root = Json::parse(json_);
    root.merge_patch(Json::parse(json));
    json_ = root.dump();
}

std::string GltfTest::add_view(const std::string& bytes, int stride) {
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (stride > 0) view["byteStride"] = stride;
    set("/bufferViews/-", view.dump());
    buffer_ += bytes + std::string(-bytes.size() % 4, '\0');
    return std::to_string(views_++);
}

std::string GltfTest::add_accessor(const std::string& bytes, const std::string& type, int count,
                                   int component_type, bool normalized) {
    const Json accessor{{"bufferView", std::stoi(add_view(bytes))},
                        {"type", type},
                        {"count", count},
                        {"componentType", component_type},
                        {"normalized", normalized}};
    set("/accessors/-", accessor.dump());
    return std::to_string(accessors_++);
}

void GltfTest::use_image(const std::string& json) {
    merge(R"({"textures": [{"source": 0}],
              "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
    set("/images/0", json);
    set(primitive + "/material", "0");
}

std::string GltfTest::text(const std::string& uri) const {
    Json root = Json::parse(json_);
    root["buffers"][0]["byteLength"] = buffer_.size();
    if (!uri.empty()) root["buffers"][0]["uri"] = uri;
    return root.dump(1);
}

std::string GltfTest::glb() const {
    std::string json = Json::parse(text("")).dump();
    json.append(-json.size() % 4, ' ');
    const std::string chunks = pack({uint32_t(json.size())}) + "JSON" + json +
                               pack({uint32_t(buffer_.size())}) + std::string("BIN\0", 4) + buffer_;
    return "glTF" + pack<uint32_t>({2, uint32_t(12 + chunks.size())}) + chunks;
}

SceneDescription GltfTest::load(const ImportOptions& options) const {
    write("data.bin", buffer_);
    return load_scene(write("model.gltf", text()), options);
}

}  // namespace rekindle::test
