// The place that a ray hit, in scene space, whether or not it lies in an instance.
#pragma once

#include "transport/scene_view.h"
#include "transport/trace.h"

namespace rekindle {

struct Contact {
    Location location;
    SurfacePoint point;
    /// For a mended surface, its `bulge` towards the viewer. The sign, even of zero, says on which
    /// side of the location's normal that is.
    float lift;
};

namespace detail {

/// |M|·v, for the matrix whose columns are the frame's axes.
RK_INLINE Vec3 magnitudes(const Frame& frame, Vec3 v) {
    return Frame{abs(frame.x), abs(frame.y), abs(frame.z)}.to_world(v);
}

/// Along the normal, a point may be off by its error in the group, by the rounding of the way out,
/// and by that of the next ray's way back in.
RK_INLINE Location to_scene(const InstanceRecord& instance, const Location& inner, float& lift) {
    const Frame& to_group = instance.entry.to_group;
    const Vec3 gradient = to_group.to_world(inner.normal);  // of the height above the surface
    const float shrink = reciprocal(length(gradient));
    const Vec3 reach = magnitudes(instance.to_scene, abs(inner.position));
    const Vec3 normal = gradient * shrink;
    lift *= shrink;
    const float error = fma(inner.error, shrink, plane_error(normal, abs(instance.entry.origin))) +
                        plane_error(magnitudes(to_group, abs(inner.normal)) * shrink, reach);
    return {instance.to_scene.to_world(inner.position) + instance.entry.origin, normal, error,
            inner.coordinates};
}

/// Normals go by the inverse transpose, so a mirrored solid keeps its outside.
RK_INLINE SurfacePoint to_scene(const InstanceRecord& instance, SurfacePoint point) {
    const Frame& to_group = instance.entry.to_group;
    point.geometric_normal = normalize(to_group.to_world(point.geometric_normal));
    const Vec3 normal = to_group.to_world(point.normal);
    point.normal = normalize(normal);
    point.dp_du = instance.to_scene.to_world(point.dp_du);
    point.dp_dv = instance.to_scene.to_world(point.dp_dv);
    if (point.has_tangents) {  // their lengths are relative to the normal's
        point.dp_du *= length(normal);
        point.dp_dv *= length(normal);
    }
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
    float lift = 0;
    if (point.mended) {
        const float side = dot(ray.direction, location.normal) > 0 ? -1.0F : 1.0F;
        if (surface.is(Surface::Smooth)) {
            const uint32_t index = primitive.id + surface.attribute_offset;
            lift = bulge(primitive, load_record(scene.attributes.records + index).normals, location,
                         side);
        }
        lift = copysign(lift, side);
    }
    if (!instanced) return {location, point, lift};
    const InstanceRecord& instance = load_record(scene.bvh.instances + hit.instance);
    const Location placed = detail::to_scene(instance, location, lift);
    return {placed, detail::to_scene(instance, point), lift};
}

}  // namespace rekindle
