// Two faces lie back to back if they share an edge, run along it in opposite directions, and have
// opposite normals. That also finds polygons whose two sides were cut along different diagonals.
#include "import/back_to_back.h"

#include <algorithm>
#include <bit>
#include <map>

#include "import/mesh_edits.h"
#include "scene/extremes.h"

namespace rekindle {
namespace {

/// Any direction that no modeller would choose. Of each pair, the face that looks away from it
/// moves.
constexpr Vec3d odd_direction{0.3713, 0.7917, 0.4851};

struct FaceEdge {
    /// The same for an edge of a face that stays, and for its reverse in one that may move.
    uint64_t key;
    bool may_move;
    uint32_t side, triangle;

    friend auto operator<=>(const FaceEdge&, const FaceEdge&) = default;
};

uint64_t hash_position(Vec3d position) {
    uint64_t hash = 1;
    for (const double coordinate : {position.x, position.y, position.z}) {
        hash = (hash ^ std::bit_cast<uint64_t>(coordinate + 0.0)) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}

/// Twice the area, along the normal.
Vec3d face_vector(const Mesh& mesh, uint32_t triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    return cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
}

void for_each_face_edge(std::span<const SheetSide> sides, const auto& visit) {
    for (uint32_t side = 0; side < sides.size(); ++side) {
        const Mesh& mesh = *sides[side].mesh;
        for (uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            const bool may_move = dot(face_vector(mesh, triangle), odd_direction) < 0;
            std::array<uint64_t, 3> ends{};
            for (int i = 0; i < 3; ++i) {
                ends[may_move ? 2 - i : i] =
                    hash_position(mesh.positions[mesh.triangles[triangle][i]]);
            }
            for (int i = 0; i < 3; ++i) {
                visit(
                    FaceEdge{ends[i] + std::rotl(ends[(i + 1) % 3], 21), may_move, side, triangle});
            }
        }
    }
}

/// Sorted edges, among them all that have both kinds of face. A table of bits rules out most
/// others.
std::vector<FaceEdge> candidate_edges(std::span<const SheetSide> sides) {
    size_t triangles = 0;
    for (const SheetSide& side : sides) triangles += side.mesh->triangles.size();
    std::vector<bool> seen(std::bit_ceil(32 * triangles + 2));
    const auto slot = [&](uint64_t key, bool may_move) {
        return (key << 1 | uint64_t(may_move)) & (seen.size() - 1);
    };
    for_each_face_edge(sides,
                       [&](const FaceEdge& edge) { seen[slot(edge.key, edge.may_move)] = true; });
    std::vector<FaceEdge> edges;
    for_each_face_edge(sides, [&](const FaceEdge& edge) {
        if (seen[slot(edge.key, !edge.may_move)]) edges.push_back(edge);
    });
    std::ranges::sort(edges);
    return edges;
}

enum class FaceFate : uint8_t { Stays, Moves, Goes };

void apply_fates(Mesh& mesh, const std::vector<FaceFate>& fates, double distance) {
    size_t kept = 0;
    for (uint32_t i = 0; i < fates.size(); ++i) {
        if (fates[i] == FaceFate::Moves) {
            const Vec3d area = face_vector(mesh, i);
            const Vec3d step = normalize(area) * std::min(distance, 0.1 * std::sqrt(length(area)));
            for (uint32_t& vertex : mesh.triangles[i]) {
                vertex = copy_vertex(mesh, vertex);
                mesh.positions[vertex] = mesh.positions[vertex] + step;
            }
        }
        if (fates[i] != FaceFate::Goes) mesh.triangles[kept++] = mesh.triangles[i];
    }
    mesh.triangles.resize(kept);
}

}  // namespace

bool separate_back_to_back(std::span<const SheetSide> sides, double gap) {
    const std::vector<FaceEdge> edges = candidate_edges(sides);
    const auto normal = [&](const FaceEdge& edge) {
        return normalize(face_vector(*sides[edge.side].mesh, edge.triangle));
    };
    std::map<uint32_t, std::vector<FaceFate>> fates;
    constexpr size_t most_partners = 8;  // that are tried, where many faces meet at one edge
    for (size_t i = 0, first = 0; i < edges.size(); ++i) {
        const FaceEdge& edge = edges[i];
        if (edge.key != edges[first].key) first = i;
        if (!edge.may_move) continue;
        for (size_t j = first; j < first + most_partners && !edges[j].may_move; ++j) {
            if (!(dot(normal(edge), normal(edges[j])) < -1 + 1e-6)) continue;
            const bool goes = sides[edge.side].see_through && sides[edges[j].side].see_through;
            fates[edge.side].resize(sides[edge.side].mesh->triangles.size());
            fates[edge.side][edge.triangle] = goes ? FaceFate::Goes : FaceFate::Moves;
        }
    }
    if (fates.empty()) return false;
    Box3d box;
    for (const SheetSide& side : sides) {
        for (const Vec3d position : side.mesh->positions) box.extend(position);
    }
    for (const auto& [side, each] : fates)
        apply_fates(*sides[side].mesh, each, gap * length(box.high - box.low));
    return true;
}

}  // namespace rekindle
