#include "import/gltf/meshes.h"

#include <fmt/core.h>

#include "import/gltf/twins.h"

namespace rekindle::gltf {
namespace {

constexpr uint32_t unused = UINT32_MAX;

bool has_triangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

size_t triangles_in(int mode, size_t corners) {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

std::array<size_t, 3> corners_of(int mode, size_t i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

}  // namespace

size_t MeshReader::corner_count(const tinygltf::Primitive& primitive) const {
    const bool indexed = primitive.indices >= 0;
    return indexed ? Accessor(document_, primitive.indices, "indices", 1).size()
                   : Accessor(document_, primitive.attributes.at("POSITION"), "POSITION", 3).size();
}

uint64_t MeshReader::triangle_count(int mesh) const {
    uint64_t count = 0;
    for (const tinygltf::Primitive& primitive : document_.model().meshes[mesh].primitives) {
        if (has_triangles(primitive)) {
            count += triangles_in(primitive.mode, corner_count(primitive));
        } else {
            document_.warn("points, lines and primitives without positions were ignored");
        }
    }
    return count;
}

std::vector<Shape> MeshReader::read(int mesh, Pose pose) {
    if (pose.weights.empty()) pose.weights = document_.model().meshes[mesh].weights;
    std::vector<Mesh> meshes;
    std::vector<std::pair<int, VertexData>> looks;
    bool single_sided = false;
    for (const tinygltf::Primitive& primitive : document_.model().meshes[mesh].primitives) {
        if (!has_triangles(primitive)) continue;
        const size_t corners = corner_count(primitive);
        if (primitive.mode == TINYGLTF_MODE_TRIANGLES && corners % 3 != 0) {
            document_.fail("meshes", mesh,
                           fmt::format("{} corners are not whole triangles", corners));
        }
        if (corners < 3) continue;
        auto& [material, data] = looks.emplace_back(primitive.material, VertexData{});
        meshes.push_back(read_primitive(primitive, pose, data));
        single_sided |= material < 0 || !document_.model().materials[material].doubleSided;
    }
    const bool twins = single_sided && has_twins(meshes);
    if (twins) document_.warn("of two triangles that lie back to back, one shows on both sides");
    std::vector<Shape> shapes;
    for (size_t i = 0; i < meshes.size(); ++i) {
        auto& [material, data] = looks[i];
        data.has_twins = twins;
        shapes.push_back(materials_.dress(std::move(meshes[i]), material, data));
    }
    return shapes;
}

Mesh MeshReader::read_triangles(const tinygltf::Primitive& primitive, const Accessor& positions) {
    for (const uint32_t vertex : used_) numbers_[vertex] = unused;
    used_.clear();
    vertex_count_ = positions.size();
    if (numbers_.size() < vertex_count_) numbers_.resize(vertex_count_, unused);

    std::optional<Accessor> indices;
    if (primitive.indices >= 0) indices.emplace(document_, primitive.indices, "indices", 1);
    Mesh mesh;
    mesh.triangles.resize(triangles_in(primitive.mode, corner_count(primitive)));
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        for (int j = 0; j < 3; ++j) {
            const size_t corner = corners_of(primitive.mode, i)[j];
            const auto vertex =
                indices ? indices->index(corner, vertex_count_, "vertices") : uint32_t(corner);
            if (numbers_[vertex] == unused) {
                numbers_[vertex] = uint32_t(used_.size());
                used_.push_back(vertex);
            }
            mesh.triangles[i][j] = numbers_[vertex];
        }
    }
    mesh.positions.reserve(used_.size());
    for (const uint32_t vertex : used_) mesh.positions.push_back(positions.vector(vertex));
    return mesh;
}

std::optional<Accessor> MeshReader::attribute(const std::map<std::string, int>& attributes,
                                              const std::string& name, int least, int most) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return std::nullopt;
    Accessor accessor(document_, found->second, name, least, most);
    accessor.expect_size(vertex_count_);
    return accessor;
}

Mesh MeshReader::read_primitive(const tinygltf::Primitive& primitive, const Pose& pose,
                                VertexData& data) {
    const auto& attributes = primitive.attributes;
    Mesh mesh = read_triangles(primitive, {document_, attributes.at("POSITION"), "POSITION", 3});
    const auto gather = [&](auto& values, const std::optional<Accessor>& source, auto convert) {
        if (!source) return;
        values.reserve(used_.size());
        for (const uint32_t vertex : used_) values.push_back(convert(source->at(vertex)));
    };
    using Element = const Accessor::Element&;
    const auto triple = [](Element e) { return to_float({e[0], e[1], e[2]}); };
    gather(mesh.normals, attribute(attributes, "NORMAL", 3, 3), triple);
    if (const std::optional<int> set = materials_.uv_set(primitive.material)) {
        gather(mesh.uvs, attribute(attributes, fmt::format("TEXCOORD_{}", *set), 2, 2),
               [](Element e) { return Vec2{float(e[0]), float(e[1])}; });
    }
    data.has_uvs = !mesh.uvs.empty();
    gather(mesh.colours, attribute(attributes, "COLOR_0", 3, 4), [&](Element e) {
        data.has_alpha |= e[3] < 1;
        data.has_colours |= triple(e) != splat(1);
        return min(max(triple(e), splat(0)), splat(1));
    });
    if (!data.has_colours) mesh.colours = std::vector<Rgb>();

    morph(mesh, primitive, pose.weights);
    if (pose.joints != nullptr) skin(mesh, primitive, *pose.joints);
    return mesh;
}

void MeshReader::morph(Mesh& mesh, const tinygltf::Primitive& primitive,
                       std::span<const double> weights) {
    for (size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
        const double weight = weights[target];
        if (weight == 0) continue;
        const auto moves = attribute(primitive.targets[target], "POSITION", 3, 3);
        const auto turns = attribute(primitive.targets[target], "NORMAL", 3, 3);
        for (size_t i = 0; i < used_.size(); ++i) {
            if (moves) mesh.positions[i] = mesh.positions[i] + moves->vector(used_[i]) * weight;
            if (turns && !mesh.normals.empty()) {
                mesh.normals[i] += to_float(turns->vector(used_[i]) * weight);
            }
        }
    }
}

void MeshReader::skin(Mesh& mesh, const tinygltf::Primitive& primitive,
                      std::span<const Transform> joints) {
    std::vector<std::pair<Accessor, Accessor>> sets;
    for (int set = 0;; ++set) {
        const auto numbers = attribute(primitive.attributes, fmt::format("JOINTS_{}", set), 4, 4);
        const auto weights = attribute(primitive.attributes, fmt::format("WEIGHTS_{}", set), 4, 4);
        if (!numbers || !weights) break;
        sets.emplace_back(*numbers, *weights);
    }
    for (size_t i = 0; i < used_.size(); ++i) {
        Vec3d position;
        Vec3d normal;
        double total = 0;
        for (const auto& [numbers, weights] : sets) {
            const Accessor::Element shares = weights.at(used_[i]);
            for (int j = 0; j < 4; ++j) {
                if (shares[j] <= 0) continue;
                const Transform& joint =
                    joints[numbers.index(used_[i], joints.size(), "joints", j)];
                position = position + joint.point(mesh.positions[i]) * shares[j];
                if (!mesh.normals.empty()) {
                    normal = normal + joint.normal(to_double(mesh.normals[i])) * shares[j];
                }
                total += shares[j];
            }
        }
        if (total == 0) continue;
        mesh.positions[i] = position * (1 / total);
        if (!mesh.normals.empty()) mesh.normals[i] = to_float(normal);
    }
}

}  // namespace rekindle::gltf
