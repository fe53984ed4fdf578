// Points whose convex hull holds a shape or a whole scene, for bounds and for framing.
#pragma once

#include <algorithm>

#include "scene/layout.h"

namespace rekindle {

/// An axis-aligned box, empty at first.
struct Box3d {
    static constexpr double far = std::numeric_limits<double>::infinity();

    Vec3d low{far, far, far};
    Vec3d high{-far, -far, -far};

    bool empty() const { return low.x > high.x; }
    void extend(Vec3d p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
};

/// Calls visit(point) for the corners of a transformed box, and for its centre.
template <class Visit>
void for_each_extreme(const Box3d& box, const Transform& to_world, const Visit& visit) {
    if (box.empty()) return;
    for (const double x : {box.low.x, box.high.x}) {
        for (const double y : {box.low.y, box.high.y}) {
            for (const double z : {box.low.z, box.high.z}) visit(to_world.point({x, y, z}));
        }
    }
    visit(to_world.point((box.low + box.high) * 0.5));
}

template <class Visit>
void for_each_extreme(std::span<const PlacedShape> shapes, const Visit& visit) {
    for (const PlacedShape& placed : shapes) {
        const auto place = [&](Vec3d point) {
            visit(placed.placement != nullptr ? placed.placement->point(point) : point);
        };
        const auto& geometry = placed.shape->geometry;
        if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
            for (const Vec3d position : mesh->positions) place(position);
        } else if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
            for_each_extreme({{-1, -1, -1}, {1, 1, 1}}, sphere->to_world, place);
        } else if (const auto* disk = std::get_if<Disk>(&geometry)) {
            for_each_extreme({{-1, -1, 0}, {1, 1, 0}}, disk->to_world, place);
        } else {
            for_each_extreme({{-1, -1, 0}, {1, 1, 1}}, std::get<Cylinder>(geometry).to_world,
                             place);
        }
    }
}

/// An instance that shares its group counts as the group's box.
template <class Visit>
void for_each_extreme(const Layout& layout, const Visit& visit) {
    for_each_extreme(layout.shapes, visit);
    for (const SharedGroup& group : layout.groups) {
        Box3d box;
        for_each_extreme(group.shapes, [&](Vec3d point) { box.extend(point); });
        for (const Transform* placement : group.placements)
            for_each_extreme(box, *placement, visit);
    }
}

}  // namespace rekindle
