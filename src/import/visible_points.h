// A rough look at a scene of meshes, before it has a BVH.
#pragma once

#include "scene/layout.h"

namespace rekindle {

/// Calls visit(a, b, c) with the corners of a mesh's triangles, in the world. `instance` may be
/// null.
void for_each_triangle(const Shape& shape, const Instance* instance, const auto& visit) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    if (mesh == nullptr) return;
    const auto at = [&](uint32_t i) {
        return instance != nullptr ? instance->to_world.point(mesh->positions[i])
                                   : mesh->positions[i];
    };
    const bool mirrored = instance != nullptr && instance->to_world.determinant() < 0;
    for (const auto& [a, b, c] : mesh->triangles)
        visit(at(a), at(mirrored ? c : b), at(mirrored ? b : c));
}

struct VisiblePoint {
    const Shape* shape = nullptr;
    Vec3d position = {};
    Vec3d front = {};  ///< the unit normal
    bool shows_back = false;
};

/// What a coarse square of rays from a perspective camera meets, found in one pass over the
/// triangles. Nothing for another camera, or if instances make too many triangles.
std::vector<VisiblePoint> visible_points(const Layout& layout, const CameraDescription& camera);

}  // namespace rekindle
