#include "import/tangents.h"

#include <algorithm>
#include <numeric>

#include "import/mesh_edits.h"

namespace rekindle {
namespace {

/// The unit vector along the part of `v` that is square to a unit normal, or else zero.
Vec3d unit_across(Vec3d v, Vec3d normal) {
    const Vec3d unit = normalize(v - normal * dot(normal, v));
    return is_finite(unit) ? unit : Vec3d{};
}

/// For each vertex, one that stands for all those with its position, normal and uv.
std::vector<uint32_t> weld_vertices(const Mesh& mesh, const std::vector<Vec2>& uvs) {
    const auto key = [&](uint32_t i) {
        const Vec3d& p = mesh.positions[i];
        const Vec3& n = mesh.normals[i];
        return std::tie(p.x, p.y, p.z, n.x, n.y, n.z, uvs[i].x, uvs[i].y);
    };
    std::vector<uint32_t> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    std::vector<uint32_t> welded(order.size());
    for (size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && key(order[i]) == key(order[i - 1]);
        welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

enum Handedness : uint8_t { Plain, Mirrored, Unknown };

/// The way in which u grows across a triangle. It is `Unknown` if the uv have no area.
std::pair<Vec3d, Handedness> direction_of_u(const Mesh& mesh, const std::vector<Vec2>& uvs,
                                            const std::array<uint32_t, 3>& triangle) {
    const auto [a, b, c] = triangle;
    // MikkTSpace's v runs upwards, and ours downwards.
    const double u1 = double(uvs[b].x) - uvs[a].x, v1 = double(uvs[a].y) - uvs[b].y;
    const double u2 = double(uvs[c].x) - uvs[a].x, v2 = double(uvs[a].y) - uvs[c].y;
    const double area = u1 * v2 - u2 * v1;
    if (area == 0) return {{}, Unknown};
    const Vec3d along =
        (mesh.positions[b] - mesh.positions[a]) * v2 - (mesh.positions[c] - mesh.positions[a]) * v1;
    return area > 0 ? std::pair(along, Plain) : std::pair(-along, Mirrored);
}

}  // namespace

void generate_tangents(Mesh& mesh, const std::vector<Vec2>& uvs) {
    if (mesh.normals.empty() || uvs.empty()) return;
    const std::vector<uint32_t> welded = weld_vertices(mesh, uvs);

    // Triangles of one handedness share a tangent at a vertex. Each weighs by its angle there.
    std::vector<std::array<Vec3, 2>> sums(welded.size());
    std::vector<Handedness> hands;
    hands.reserve(mesh.triangles.size());
    for (const auto& triangle : mesh.triangles) {
        const auto [along, hand] = direction_of_u(mesh, uvs, triangle);
        hands.push_back(hand);
        for (int corner = 0; corner < 3 && hand != Unknown; ++corner) {
            const uint32_t vertex = triangle[corner];
            const Vec3d normal = unit_across(to_double(mesh.normals[vertex]), {});
            const auto edge = [&](int step) {
                return unit_across(
                    mesh.positions[triangle[(corner + step) % 3]] - mesh.positions[vertex], normal);
            };
            const double angle = std::acos(std::clamp(dot(edge(1), edge(2)), -1.0, 1.0));
            sums[welded[vertex]][hand] += to_float(unit_across(along, normal) * angle);
        }
    }

    constexpr uint32_t unset = UINT32_MAX;
    std::vector<std::array<uint32_t, 2>> vertex_for(welded.size(), {unset, unset});
    mesh.tangents.assign(welded.size(), {});
    for (size_t i = 0; i < hands.size(); ++i) {
        const auto is_mirrored = [&](uint32_t vertex) {
            return sums[welded[vertex]][Mirrored] != splat(0);
        };
        Handedness hand = hands[i];
        if (hand == Unknown)
            hand = std::ranges::all_of(mesh.triangles[i], is_mirrored) ? Mirrored : Plain;
        for (uint32_t& vertex : mesh.triangles[i]) {
            uint32_t& chosen = vertex_for[vertex][hand];
            if (chosen == unset) {
                chosen = vertex_for[vertex][1 - hand] == unset ? vertex : copy_vertex(mesh, vertex);
                const Vec3d direction = unit_across(to_double(sums[welded[vertex]][hand]), {});
                mesh.tangents[chosen] = {to_float(direction), hand == Plain ? 1.0F : -1.0F};
            }
            vertex = chosen;
        }
    }
}

}  // namespace rekindle
