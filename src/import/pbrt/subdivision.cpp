#include "import/pbrt/subdivision.h"

#include <algorithm>
#include <unordered_map>

namespace rekindle::pbrt {
namespace {

/// A count of positions, and their sum.
struct Neighbours {
    Vec3d total;
    int count = 0;

    void add(Vec3d position) {
        total = total + position;
        ++count;
    }
    /// `centre`, moved so that each neighbour has this weight.
    Vec3d pull(Vec3d centre, double weight) const {
        return centre * (1 - count * weight) + total * weight;
    }
};

struct Edge {
    uint32_t from, to;
    Neighbours opposite = {};  ///< the third corner of each of its triangles

    bool is_crease() const { return opposite.count != 2; }
};

struct Edges {
    std::vector<Edge> all;
    std::vector<std::array<uint32_t, 3>> of_triangle;  ///< the edge that starts at each corner
};

Edges find_edges(const Mesh& mesh) {
    Edges edges;
    std::unordered_map<uint64_t, uint32_t> by_ends(2 * mesh.triangles.size());
    for (const auto& triangle : mesh.triangles) {
        auto& own = edges.of_triangle.emplace_back();
        for (size_t corner = 0; corner < 3; ++corner) {
            const auto [from, to] = std::minmax(triangle[corner], triangle[(corner + 1) % 3]);
            const auto [entry, is_new] =
                by_ends.try_emplace(uint64_t(from) << 32 | to, uint32_t(edges.all.size()));
            if (is_new) edges.all.push_back({from, to});
            own[corner] = entry->second;
            edges.all[entry->second].opposite.add(mesh.positions[triangle[(corner + 2) % 3]]);
        }
    }
    return edges;
}

/// Where the present vertices lie after one more level, or after infinitely many.
std::vector<Vec3d> smoothed(const Mesh& mesh, const Edges& edges, bool to_limit) {
    std::vector<Neighbours> rings(mesh.positions.size());
    std::vector<Neighbours> creases(mesh.positions.size());
    for (const Edge& edge : edges.all) {
        auto& lists = edge.is_crease() ? creases : rings;
        lists[edge.from].add(mesh.positions[edge.to]);
        lists[edge.to].add(mesh.positions[edge.from]);
    }
    std::vector<Vec3d> positions = mesh.positions;
    for (size_t i = 0; i < positions.size(); ++i) {
        const int valence = rings[i].count;
        if (creases[i].count == 2) {
            positions[i] = creases[i].pull(positions[i], to_limit ? 1.0 / 5 : 1.0 / 8);
        } else if (creases[i].count == 0 && valence > 0) {
            const double beta = valence == 3 ? 3.0 / 16 : 3.0 / (8 * valence);
            positions[i] =
                rings[i].pull(positions[i], to_limit ? 1 / (valence + 3 / (8 * beta)) : beta);
        }
    }
    return positions;
}

Mesh refined(const Mesh& mesh) {
    const Edges edges = find_edges(mesh);
    Mesh finer{.positions = smoothed(mesh, edges, false), .triangles = {}};
    for (const Edge& edge : edges.all) {
        const Vec3d middle = (mesh.positions[edge.from] + mesh.positions[edge.to]) * 0.5;
        finer.positions.push_back(edge.is_crease() ? middle : edge.opposite.pull(middle, 1.0 / 8));
    }
    const auto first = uint32_t(mesh.positions.size());
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = mesh.triangles[i];
        const uint32_t ab = first + edges.of_triangle[i][0];
        const uint32_t bc = first + edges.of_triangle[i][1];
        const uint32_t ca = first + edges.of_triangle[i][2];
        finer.triangles.insert(finer.triangles.end(),
                               {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
    }
    return finer;
}

}  // namespace

Mesh subdivide(Mesh mesh, int levels) {
    for (int level = 0; level < levels; ++level) mesh = refined(mesh);
    return {.positions = smoothed(mesh, find_edges(mesh), true),
            .triangles = std::move(mesh.triangles)};
}

}  // namespace rekindle::pbrt
