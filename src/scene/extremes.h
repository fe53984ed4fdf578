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
    /// A point that overflowed on its way here makes the box endless.
    void extend(Vec3d p) {
        if (std::isnan(p.x + p.y + p.z)) *this = {{-far, -far, -far}, {far, far, far}};
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    void extend(const Box3d& box, const Transform& to_world);
};

Box3d box_around(std::span<const Shape> shapes);
Box3d box_around(std::span<const PlacedShape> shapes);
Box3d box_around(const Layout& layout);

/// How far the box lies from a point, along any one axis.
double reach_of(const Box3d& box, Vec3d centre);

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

inline void Box3d::extend(const Box3d& box, const Transform& to_world) {
    for_each_extreme(box, to_world, [&](Vec3d point) { extend(point); });
}

template <class Visit>
void for_each_extreme(const Shape& shape, const Visit& visit) {
    if (const auto* mesh = std::get_if<Mesh>(&shape.geometry)) {
        for (const Vec3d position : mesh->positions) visit(position);
    } else if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) {
        for_each_extreme({{-1, -1, -1}, {1, 1, 1}}, sphere->to_world, visit);
    } else if (const auto* disk = std::get_if<Disk>(&shape.geometry)) {
        for_each_extreme({{-1, -1, 0}, {1, 1, 0}}, disk->to_world, visit);
    } else {
        const auto& cylinder = std::get<Cylinder>(shape.geometry);
        for_each_extreme({{-1, -1, 0}, {1, 1, 1}}, cylinder.to_world, visit);
    }
}

template <class Visit>
void for_each_extreme(std::span<const PlacedShape> shapes, const Visit& visit) {
    for (const PlacedShape& placed : shapes) {
        for_each_extreme(*placed.shape, [&](Vec3d point) { visit(placed.point(point)); });
    }
}

/// An instance that shares its group counts as the group's box.
template <class Visit>
void for_each_extreme(const Layout& layout, const Visit& visit) {
    for_each_extreme(layout.shapes, visit);
    for (const SharedGroup& group : layout.groups) {
        const Box3d box = box_around(group.shapes);
        for (const Instance* instance : group.instances) {
            for_each_extreme(box, instance->to_world, visit);
        }
    }
}

}  // namespace rekindle
