// The place that a ray hit, in scene space, whether or not it lies in an instance.
#pragma once

#include "transport/scene_view.h"
#include "transport/trace.h"

namespace rekindle {

struct Contact {
    Location location;
    SurfacePoint point;
};

namespace detail {

/// |M|·v, for the matrix whose columns are the frame's axes.
RK_INLINE Vec3 magnitudes(const Frame& frame, Vec3 v) {
    return Frame{abs(frame.x), abs(frame.y), abs(frame.z)}.to_world(v);
}

/// Along the normal, a point may be off by its error in the group, by the rounding of the way out,
/// and by that of the next ray's way back in.
RK_INLINE Location to_scene(const InstanceRecord& instance, const Location& inner) {
    const Frame& to_group = instance.entry.to_group;
    const Vec3 gradient = to_group.to_world(inner.normal);  // of the height above the surface
    const float shrink = reciprocal(length(gradient));
    const Vec3 reach = magnitudes(instance.to_scene, abs(inner.position));
    const Vec3 normal = gradient * shrink;
    const float error = fma(inner.error, shrink, plane_error(normal, abs(instance.entry.origin))) +
                        plane_error(magnitudes(to_group, abs(inner.normal)) * shrink, reach);
    return {instance.to_scene.to_world(inner.position) + instance.entry.origin, normal, error,
            inner.coordinates};
}

/// Normals go by the inverse transpose, so a mirrored solid keeps its outside.
RK_INLINE SurfacePoint to_scene(const InstanceRecord& instance, SurfacePoint point) {
    const Frame& to_group = instance.entry.to_group;
    point.geometric_normal = normalize(to_group.to_world(point.geometric_normal));
    point.normal = normalize(to_group.to_world(point.normal));
    point.dp_du = instance.to_scene.to_world(point.dp_du);
    point.dp_dv = instance.to_scene.to_world(point.dp_dv);
    return point;
}

}  // namespace detail

/// `primitive` and `surface` are those of the hit.
template <Features F>
RK_INLINE Contact examine(const SceneView& scene, const Primitive& primitive,
                          const Surface& surface, Ray ray, Hit hit) {
    const bool instanced = has_any(F, feature::instances) && hit.instance != no_instance;
    if (instanced) {
        const GroupRay inner = load_record(&scene.bvh.instances[hit.instance].entry)(ray);
        ray = inner.ray;
        hit.t *= inner.stretch;
    }
    const Location location = locate<F>(primitive, ray, hit.t);
    const SurfacePoint point = describe<F>(primitive, surface, scene.attributes, location);
    if (!instanced) return {location, point};
    const InstanceRecord& instance = load_record(scene.bvh.instances + hit.instance);
    return {detail::to_scene(instance, location), detail::to_scene(instance, point)};
}

}  // namespace rekindle
