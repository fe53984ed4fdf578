#include "scene/two_level.h"

#include "scene/bvh/pieces.h"
#include "scene/extremes.h"

namespace rekindle {
namespace {

/// From a group's space to the scene's.
Transform between(const SceneSpace& group, const Transform& placement, const SceneSpace& scene) {
    const double scale = scene.scale / group.scale;
    return {placement.x * scale, placement.y * scale, placement.z * scale,
            (placement.point(group.centre) - scene.centre) * scene.scale};
}

InstanceRecord record_of(const Transform& t, uint32_t group) {
    const double inverse = 1 / t.determinant();
    const Frame to_group{to_float(cross(t.y, t.z) * inverse), to_float(cross(t.z, t.x) * inverse),
                         to_float(cross(t.x, t.y) * inverse)};
    return {{to_group, to_float(t.origin), group}, {to_float(t.x), to_float(t.y), to_float(t.z)}};
}

Box3d box_of_group(std::span<const Primitive> primitives) {
    bvh::Box box;
    for (const Primitive& primitive : primitives) box.extend(bvh::box_of(primitive));
    return {to_double(bvh::to_vec3(box.low)), to_double(bvh::to_vec3(box.high))};
}

/// The box has room for the rounding of the record, and of a ray's way into the group.
Primitive instance_box(const Box3d& group, const Transform& to_scene, uint32_t id, uint32_t index) {
    Box3d box;
    for_each_extreme(group, to_scene, [&](Vec3d point) { box.extend(point); });
    const Vec3 low = to_float(box.low);
    const Vec3 high = to_float(box.high);
    const Vec3 margin = (max(abs(low), abs(high)) + splat(max_component(high - low))) * 0x1p-20F;
    return {low - margin, id, high + margin, index, {}, PrimitiveKind::Instance};
}

}  // namespace

TwoLevelBvh build_two_levels(Geometry& geometry, std::span<const GroupGeometry> groups,
                             const SceneSpace& space) {
    std::vector<Primitive>& primitives = geometry.primitives;
    const auto primitives_of = [&](const GroupGeometry& group) {
        return std::span(primitives).subspan(group.first, group.count);
    };
    TwoLevelBvh result;
    for (uint32_t i = 0; i < groups.size(); ++i) {
        if (groups[i].count == 0) continue;
        const Box3d box = box_of_group(primitives_of(groups[i]));
        for (const Instance* instance : groups[i].source->instances) {
            const Transform to_scene = between(groups[i].space, instance->to_world, space);
            const InstanceRecord record = record_of(to_scene, i);
            if (!has_area(cross(record.to_scene.x, record.to_scene.y))) {
                geometry.too_small += groups[i].count;
                continue;
            }
            primitives.push_back(instance_box(box, to_scene, uint32_t(primitives.size()),
                                              uint32_t(result.instances.size())));
            result.instances.push_back(record);
        }
    }

    const size_t shared = groups.empty() ? 0 : groups.back().first + groups.back().count;
    result.trees = build_bvh(std::span(primitives).subspan(shared));
    std::vector<uint32_t> roots;
    for (const GroupGeometry& group : groups) {
        roots.push_back(result.trees.append(build_bvh(primitives_of(group))));
    }
    // So far, a root was the number of its group.
    for (InstanceRecord& record : result.instances) record.entry.root = roots[record.entry.root];
    return result;
}

}  // namespace rekindle
