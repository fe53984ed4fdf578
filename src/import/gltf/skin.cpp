#include "import/gltf/skin.h"

#include <fmt/core.h>

namespace rekindle::gltf {
namespace {

/// `JOINTS_n` and `WEIGHTS_n`.
using Influences = std::vector<std::pair<Accessor, Accessor>>;

/// The weighted mean of a vertex's joints. Nothing if it has no weight.
std::optional<Transform> blend_joints(const Influences& influences, uint32_t vertex,
                                      std::span<const Transform> joints) {
    std::array<Vec3d, 4> sum{};
    double total = 0;
    for (const auto& [numbers, weights] : influences) {
        const Accessor::Element shares = weights.at(vertex);
        for (int i = 0; i < 4; ++i) {
            if (shares[i] <= 0) continue;
            const Transform& joint = joints[numbers.index(vertex, joints.size(), "joints", i)];
            const std::array columns{joint.x, joint.y, joint.z, joint.origin};
            for (int j = 0; j < 4; ++j) sum[j] = sum[j] + columns[j] * shares[i];
            total += shares[i];
        }
    }
    if (total == 0) return std::nullopt;
    for (Vec3d& column : sum) column = column * (1 / total);
    return Transform{sum[0], sum[1], sum[2], sum[3]};
}

Vec3 unit_float(Vec3d v) {
    const Vec3d unit = normalize(v);
    return is_finite(unit) ? to_float(unit) : splat(0);
}

}  // namespace

void apply_skin(Mesh& mesh, const Primitive& primitive, std::span<const uint32_t> vertices,
                std::span<const Transform> joints) {
    Influences influences;
    for (int set = 0;; ++set) {
        const auto numbers = primitive.attribute(fmt::format("JOINTS_{}", set), 4, 4);
        const auto weights = primitive.attribute(fmt::format("WEIGHTS_{}", set), 4, 4);
        if (!numbers || !weights) break;
        influences.emplace_back(numbers->base(), weights->base());
    }
    std::vector<bool> mirrored(vertices.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
        const std::optional<Transform> joint = blend_joints(influences, vertices[i], joints);
        if (!joint) continue;
        mirrored[i] = joint->determinant() < 0;
        mesh.positions[i] = joint->point(mesh.positions[i]);
        if (!mesh.normals.empty())
            mesh.normals[i] = unit_float(joint->normal(to_double(mesh.normals[i])));
        if (mesh.tangents.empty()) continue;
        Tangent& tangent = mesh.tangents[i];
        tangent = {unit_float(joint->vector(to_double(tangent.direction))),
                   mirrored[i] ? -tangent.sign : tangent.sign};
    }
    for (auto& [a, b, c] : mesh.triangles) {
        if (int(mirrored[a]) + int(mirrored[b]) + int(mirrored[c]) >= 2) std::swap(b, c);
    }
}

}  // namespace rekindle::gltf
