#include "scene/placement.h"

#include "scene/bvh/pieces.h"
#include "scene/geometry.h"

namespace rekindle {

Transform between(const SceneSpace& group, const Transform& to_world, const SceneSpace& scene) {
    const double scale = scene.scale / group.scale;
    return {to_world.x * scale, to_world.y * scale, to_world.z * scale,
            (to_world.point(group.centre) - scene.centre) * scene.scale};
}

InstanceRecord record_of(const Transform& to_scene, uint32_t root) {
    const Transform& t = to_scene;
    const double inverse = 1 / t.determinant();
    const Frame to_group{to_float(cross(t.y, t.z) * inverse), to_float(cross(t.z, t.x) * inverse),
                         to_float(cross(t.x, t.y) * inverse)};
    return {{to_group, to_float(t.origin), root}, {to_float(t.x), to_float(t.y), to_float(t.z)}};
}

Box3d box_of_group(std::span<const Primitive> primitives) {
    bvh::Box box;
    for (const Primitive& primitive : primitives) box.extend(bvh::box_of(primitive));
    return {to_double(bvh::to_vec3(box.low)), to_double(bvh::to_vec3(box.high))};
}

Primitive instance_box(const Box3d& group, const Transform& to_scene, uint32_t id, uint32_t index) {
    Box3d box;
    box.extend(group, to_scene);
    const Vec3 low = to_float(box.low);
    const Vec3 high = to_float(box.high);
    const Vec3 margin = (max(abs(low), abs(high)) + splat(max_component(high - low))) * 0x1p-20F;
    return {low - margin, id, high + margin, index, {}, PrimitiveKind::Instance};
}

bool is_large_enough(const Transform& to_scene) {
    return has_area(cross(to_float(to_scene.x), to_float(to_scene.y)));
}

}  // namespace rekindle
