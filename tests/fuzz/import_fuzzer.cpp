// libFuzzer's target. The input is a file of the format that FUZZ_FORMAT names. It must be refused
// with an `InputError`, or give a sound scene that compiles. `run` beside this file starts it.
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>

#include "import/import.h"
#include "rekindle/error.h"
#include "scene/compiled_scene.h"

namespace rekindle {
namespace {

std::pair<std::string, std::string> sky_from(const std::string& file) {
    return {"user.xml", "<scene><emitter type='envmap'><string name='filename' value='" + file +
                            "'/></emitter></scene>"};
}

std::pair<std::string, std::string> medium_from(const std::string& file) {
    return {
        "user.xml",
        "<scene><shape type='cube'><medium type='heterogeneous' name='interior'>"
        "<volume type='gridvolume' name='sigma_t'><string name='filename' value='" +
            file +
            "'/><boolean name='use_grid_bbox' value='true'/></volume></medium></shape></scene>"};
}

/// For a format that is not a scene: the name and the text of a scene that uses the input.
const std::map<std::string, std::pair<std::string, std::string>> users{
    {"mtl",
     {"user.obj",
      "mtllib input.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
      "f 1/1 2/2 3/3\n"}},
    {"pfm", sky_from("input.pfm")},
    {"tif", sky_from("input.tif")},
    {"webp", sky_from("input.webp")},
    {"vol", medium_from("input.vol")},
    {"nvdb", medium_from("input.nvdb")},
    {"serialized",
     {"user.xml",
      "<scene><shape type='serialized'><string name='filename' value='input.serialized'/></shape>"
      "<shape type='serialized'><string name='filename' value='input.serialized'/>"
      "<boolean name='face_normals' value='true'/></shape></scene>"}},
};

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(std::string("the reader let this through: ") + what);
}

void check(const std::vector<Shape>& shapes, const SceneDescription& scene) {
    for (const Shape& shape : shapes) {
        require(shape.material < scene.materials.size(), "a material's index");
        require(!shape.radiance || is_finite(shape.radiance->factor), "a radiance");
        const auto* mesh = std::get_if<Mesh>(&shape.geometry);
        if (mesh == nullptr) continue;
        const size_t count = mesh->positions.size();
        for (const size_t size :
             {mesh->normals.size(), mesh->uvs.size(), mesh->colours.size(), mesh->alphas.size(),
              mesh->second_uvs.size(), mesh->tangents.size()}) {
            require(size == 0 || size == count, "an attribute's length");
        }
        for (const auto& triangle : mesh->triangles) {
            require(std::ranges::max(triangle) < count, "a vertex's index");
        }
        for (const Vec3d position : mesh->positions) require(is_finite(position), "a position");
        for (const Vec3 normal : mesh->normals) require(is_finite(normal), "a normal");
        for (const Vec2 uv : mesh->uvs) require(is_finite(Vec3{uv.x, uv.y, 0}), "a uv");
    }
}

void check(const SceneDescription& scene) {
    check(scene.shapes, scene);
    for (const ShapeGroup& group : scene.groups) check(group.shapes, scene);
    for (const Instance& instance : scene.instances) {
        require(instance.group < scene.groups.size() && is_finite(instance.to_world),
                "an instance");
    }
    require(!scene.cameras.empty(), "no camera");
    for (const CameraDescription& camera : scene.cameras) {
        require(is_finite(camera.to_world), "a camera");
    }
}

/// Few changes to a compressed stream survive its checksum. So a serialized mesh that does not
/// start as one is compressed here.
std::string compress_mesh(const std::string& bytes) {
    constexpr size_t header = 4;
    if (bytes.size() <= header || bytes[header] == 0x78) return bytes;
    uLongf size = compressBound(bytes.size());
    std::string stream(size, '\0');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size,
             reinterpret_cast<const Bytef*>(&bytes[header]), bytes.size() - header);
    const std::string one_mesh_at_zero{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
    return bytes.substr(0, header) + stream.substr(0, size) + one_mesh_at_zero;
}

void run(const std::string& bytes) {
    static const std::unique_ptr<Device> device = open_device("cpu", 1);
    const char* variable = std::getenv("FUZZ_FORMAT");
    const std::string format = variable != nullptr ? variable : "obj";
    std::string file = "input." + format;
    std::ofstream(file, std::ios::binary)
        << (format == "serialized" ? compress_mesh(bytes) : bytes);
    if (const auto user = users.find(format); user != users.end()) {
        file = user->second.first;
        std::ofstream(file) << user->second.second;
    }
    try {
        const SceneDescription scene = load_scene(file);
        check(scene);
        const CompiledScene compiled(*device, scene);
        if (format.starts_with("gl")) check(load_scene(file, {.seconds = 2}));
    } catch (const InputError& error) {
        require(error.code() == ExitCode::BadInput, "an exit code");
    }
}

}  // namespace
}  // namespace rekindle

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    rekindle::run(std::string(data, data + size));
    return 0;
}
