#include "import/mesh_edits.h"

#include <algorithm>

#include "scene/shapes.h"

namespace rekindle {
namespace {

/// The two meshes may be one.
uint32_t append_vertex(const Mesh& from, uint32_t vertex, Mesh& to) {
    const auto append = [&](auto member) {
        if (!(from.*member).empty()) (to.*member).push_back((from.*member)[vertex]);
    };
    append(&Mesh::positions);
    append(&Mesh::normals);
    append(&Mesh::uvs);
    append(&Mesh::colours);
    append(&Mesh::alphas);
    append(&Mesh::second_uvs);
    append(&Mesh::tangents);
    return uint32_t(to.positions.size() - 1);
}

}  // namespace

uint32_t copy_vertex(Mesh& mesh, uint32_t vertex) { return append_vertex(mesh, vertex, mesh); }

std::vector<Mesh> split_mesh(const Mesh& mesh, std::span<const uint32_t> parts, size_t count) {
    std::vector<Mesh> meshes(count);
    for (size_t i = 0; i < parts.size(); ++i)
        meshes[parts[i]].triangles.push_back(mesh.triangles[i]);
    std::vector<const Mesh*> last_user(mesh.positions.size());
    std::vector<uint32_t> renumbered(mesh.positions.size());
    for (Mesh& part : meshes) {
        for (auto& triangle : part.triangles) {
            for (uint32_t& vertex : triangle) {
                if (last_user[vertex] != &part)
                    renumbered[vertex] = append_vertex(mesh, vertex, part);
                last_user[vertex] = &part;
                vertex = renumbered[vertex];
            }
        }
    }
    return meshes;
}

void mend_normals(Mesh& mesh) {
    if (std::ranges::all_of(mesh.normals, [](Vec3 normal) { return is_finite(normal); })) return;
    Mesh smooth{.positions = mesh.positions, .triangles = mesh.triangles};
    smooth_normals(smooth);
    for (size_t i = 0; i < mesh.normals.size(); ++i) {
        if (!is_finite(mesh.normals[i])) mesh.normals[i] = smooth.normals[i];
    }
}

}  // namespace rekindle
