#include "scene/group_pin.h"

namespace rekindle {

bool suits(const GroupPin& pin, const ShapeGroup& group, const Box3d& box) {
    size_t triangles = 0;
    for (const Shape& shape : group.shapes) {
        if (!std::holds_alternative<Mesh>(shape.geometry)) return false;
        triangles += count_primitives(shape);
    }
    const Transform pose = pin.pose.value_or(Transform{});
    if (triangles < least_pinned_triangles || !is_finite(pose) || !keeps_shape(pose) ||
        !std::isnormal(float(length(pose.x)))) {
        return false;
    }
    Box3d posed;
    posed.extend(box, pose);
    const double size = reach_of(posed, posed.low) * pin.space.scale;
    const double reach = reach_of(posed, pin.space.centre) * pin.space.scale;
    return size >= 0x1p-6 && reach <= 0x1p14 && reach <= 64 * size;
}

}  // namespace rekindle
