#include "import/gltf/meshes.h"

#include <fmt/core.h>

#include "import/gltf/back_to_back.h"

namespace rekindle::gltf {
namespace {

constexpr uint32_t unused = UINT32_MAX;

/// The values of a primitive's `mode`. Lower ones are points and lines.
enum Mode : int { Triangles = 4, TriangleStrip, TriangleFan };

int mode_of(Value primitive) { return primitive["mode"].integer(Triangles); }

bool has_triangles(Value primitive) {
    return mode_of(primitive) >= Triangles && primitive["attributes"]["POSITION"];
}

size_t triangles_in(int mode, size_t corners) {
    return mode == Triangles ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

std::array<size_t, 3> corners_of(int mode, size_t i) {
    if (mode == TriangleStrip) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TriangleFan) return {i + 1, i + 2, 0};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

}  // namespace

size_t MeshReader::corner_count(Value primitive) const {
    if (const Value indices = primitive["indices"]) {
        return Accessor(document_, indices.index(), "indices", 1).size();
    }
    return Accessor(document_, primitive["attributes"]["POSITION"].index(), "POSITION", 3).size();
}

uint64_t MeshReader::triangle_count(int mesh) const {
    uint64_t count = 0;
    for (const Value primitive : document_.get("meshes", mesh)["primitives"].entries()) {
        if (has_triangles(primitive)) {
            count += triangles_in(mode_of(primitive), corner_count(primitive));
        } else {
            document_.warn("points, lines and primitives without positions were ignored");
        }
    }
    return count;
}

std::vector<Shape> MeshReader::read(int mesh, Pose pose) {
    const std::vector<double> own_weights = document_.get("meshes", mesh)["weights"].numbers();
    if (pose.weights.empty()) pose.weights = own_weights;
    std::vector<Mesh> meshes;
    std::vector<int> materials;
    bool single_sided = false;
    for (const Value primitive : document_.get("meshes", mesh)["primitives"].entries()) {
        if (!has_triangles(primitive)) continue;
        const size_t corners = corner_count(primitive);
        if (mode_of(primitive) == Triangles && corners % 3 != 0) {
            document_.fail("meshes", mesh,
                           fmt::format("{} corners are not whole triangles", corners));
        }
        if (corners < 3) continue;
        const int material = materials.emplace_back(primitive["material"].index());
        meshes.push_back(read_primitive(primitive, pose));
        single_sided |= !document_.get("materials", material)["doubleSided"].flag();
    }
    const bool back_to_back = single_sided && has_back_to_back_triangles(meshes);
    if (back_to_back) {
        document_.warn("of two triangles that lie back to back, one shows on both sides");
    }
    std::vector<Shape> shapes;
    for (size_t i = 0; i < meshes.size(); ++i) {
        shapes.push_back(materials_.make_shape(std::move(meshes[i]), materials[i], back_to_back));
    }
    return shapes;
}

Mesh MeshReader::read_triangles(Value primitive, const Accessor& positions) {
    for (const uint32_t vertex : used_) renumbered_[vertex] = unused;
    used_.clear();
    vertex_count_ = positions.size();
    if (renumbered_.size() < vertex_count_) renumbered_.resize(vertex_count_, unused);

    std::optional<Accessor> indices;
    if (const Value at = primitive["indices"]) indices.emplace(document_, at.index(), "indices", 1);
    const int mode = mode_of(primitive);
    Mesh mesh;
    mesh.triangles.resize(triangles_in(mode, corner_count(primitive)));
    used_.reserve(std::min(vertex_count_, 3 * mesh.triangles.size()));
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::array<size_t, 3> corners = corners_of(mode, i);
        for (int j = 0; j < 3; ++j) {
            const size_t corner = corners[j];
            const auto vertex =
                indices ? indices->index(corner, vertex_count_, "vertices") : uint32_t(corner);
            if (renumbered_[vertex] == unused) {
                renumbered_[vertex] = uint32_t(used_.size());
                used_.push_back(vertex);
            }
            mesh.triangles[i][j] = renumbered_[vertex];
        }
    }
    mesh.positions.reserve(used_.size());
    for (const uint32_t vertex : used_) mesh.positions.push_back(positions.vector(vertex));
    return mesh;
}

std::optional<Accessor> MeshReader::attribute(Value attributes, std::string_view name, int least,
                                              int most) {
    const int index = attributes[name].index();
    if (index == none) return std::nullopt;
    Accessor accessor(document_, index, name, least, most);
    accessor.expect_size(vertex_count_);
    return accessor;
}

Mesh MeshReader::read_primitive(Value primitive, const Pose& pose) {
    const Value attributes = primitive["attributes"];
    Mesh mesh =
        read_triangles(primitive, {document_, attributes["POSITION"].index(), "POSITION", 3});
    const auto gather = [&](auto& values, const std::optional<Accessor>& source, auto convert) {
        if (!source) return;
        values.reserve(used_.size());
        for (const uint32_t vertex : used_) values.push_back(convert(source->at(vertex)));
    };
    using Element = const Accessor::Element&;
    const auto triple = [](Element e) { return to_float({e[0], e[1], e[2]}); };
    gather(mesh.normals, attribute(attributes, "NORMAL", 3, 3), triple);
    const std::vector<int> sets = materials_.uv_sets(primitive["material"].index());
    for (const int set : sets) {
        gather(set == sets.front() ? mesh.uvs : mesh.second_uvs, attribute(attributes, fmt::format("TEXCOORD_{}", set), 2, 2),
               [](Element e) { return Vec2{float(e[0]), float(e[1])}; });
    }
    bool has_colours = false;
    gather(mesh.colours, attribute(attributes, "COLOR_0", 3, 4), [&](Element e) {
        has_colours |= triple(e) != splat(1);
        return min(max(triple(e), splat(0)), splat(1));
    });
    if (!has_colours) mesh.colours = std::vector<Rgb>();

    morph(mesh, primitive, pose.weights);
    if (pose.joints != nullptr) skin(mesh, primitive, *pose.joints);
    return mesh;
}

void MeshReader::morph(Mesh& mesh, Value primitive, std::span<const double> weights) {
    const Value targets = primitive["targets"];
    for (int target = 0; target < std::min(int(weights.size()), targets.size()); ++target) {
        const double weight = weights[target];
        if (weight == 0) continue;
        const auto position_changes = attribute(targets[target], "POSITION", 3, 3);
        const auto normal_changes = attribute(targets[target], "NORMAL", 3, 3);
        for (size_t i = 0; i < used_.size(); ++i) {
            if (position_changes) {
                mesh.positions[i] = mesh.positions[i] + position_changes->vector(used_[i]) * weight;
            }
            if (normal_changes && !mesh.normals.empty()) {
                mesh.normals[i] += to_float(normal_changes->vector(used_[i]) * weight);
            }
        }
    }
}

void MeshReader::skin(Mesh& mesh, Value primitive, std::span<const Transform> joints) {
    const Value attributes = primitive["attributes"];
    std::vector<std::pair<Accessor, Accessor>> sets;
    for (int set = 0;; ++set) {
        const auto numbers = attribute(attributes, fmt::format("JOINTS_{}", set), 4, 4);
        const auto weights = attribute(attributes, fmt::format("WEIGHTS_{}", set), 4, 4);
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
