#include "scene/extremes.h"

namespace rekindle {
namespace {

void extend_by(Box3d& box, const Box3d& other) {
    if (other.empty()) return;
    box.extend(other.low);
    box.extend(other.high);
}

void extend_by(Box3d& box, const PlacedShape& placed) {
    const Mesh* mesh = std::get_if<Mesh>(&placed.shape->geometry);
    if (mesh == nullptr || mesh->positions.size() < 16'384)
        return for_each_extreme(std::span(&placed, 1), [&](Vec3d point) { box.extend(point); });
#pragma omp parallel
    {
        Box3d own;
#pragma omp for nowait
        for (const Vec3d& position : mesh->positions) own.extend(placed.point(position));
#pragma omp critical(box_around)
        extend_by(box, own);
    }
}

}  // namespace

Box3d box_around(std::span<const Shape> shapes) {
    Box3d box;
    for (const Shape& shape : shapes) extend_by(box, PlacedShape{&shape});
    return box;
}

Box3d box_around(std::span<const PlacedShape> shapes) {
    Box3d box;
    for (const PlacedShape& placed : shapes) extend_by(box, placed);
    return box;
}

Box3d box_around(const Layout& layout) {
    Box3d box = box_around(layout.shapes);
    for (const SharedGroup& group : layout.groups) {
        const Box3d own = box_around(group.shapes);
        for (const Instance* instance : group.instances) box.extend(own, instance->to_world);
    }
    return box;
}

double reach_of(const Box3d& box, Vec3d centre) {
    if (box.empty()) return 0;
    const Vec3d below = centre - box.low;
    const Vec3d above = box.high - centre;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z});
}

}  // namespace rekindle
