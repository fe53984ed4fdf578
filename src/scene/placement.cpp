#include "scene/placement.h"

#include "scene/bvh/pieces.h"
#include "scene/geometry.h"

namespace rekindle {

Transform between(const SceneSpace& group, const std::optional<GroupPin>& pin,
                  const Transform& to_world, const SceneSpace& scene) {
    const double scale = scene.scale / group.scale;
    const auto in_scene = [&](Vec3d own) {
        return (to_world.point(own) - scene.centre) * scene.scale;
    };
    if (!pin || !pin->pose)
        return {to_world.x * scale, to_world.y * scale, to_world.z * scale, in_scene(group.centre)};

    const Transform& pose = *pin->pose;
    const auto unposed = [&](Vec3d v) {
        return Vec3d{dot(cross(pose.y, pose.z), v), dot(cross(pose.z, pose.x), v),
                     dot(cross(pose.x, pose.y), v)} *
               (1 / pose.determinant());
    };
    const auto axis = [&](Vec3d unit) { return to_world.vector(unposed(unit) * scale); };
    return {axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}),
            in_scene(unposed(group.centre - pose.origin))};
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
    const Vec3 reach = max(max(abs(low), abs(high)), abs(to_float(to_scene.origin)));
    const Vec3 margin = (reach + splat(max_component(high - low))) * 0x1p-20F;
    return {low - margin, id, high + margin, index, {}, PrimitiveKind::Instance};
}

bool is_large_enough(const Transform& to_scene) {
    return has_area(cross(to_float(to_scene.x), to_float(to_scene.y)));
}

}  // namespace rekindle
