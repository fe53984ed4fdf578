// From a hit to a point on a primitive, and from there to the origin of the next ray.
#pragma once

#include "transport/primitive.h"

namespace rekindle {

/// A point on a primitive, and how far along the normal rounding may have moved it off.
struct Location {
    Vec3 position;
    Vec3 normal;  ///< unit and geometric, on the front unless the surface is `Flipped`
    float error;
    Vec2 coordinates;  ///< the weights of b and c; a cylinder has only that of b

    /// A point just off the surface, on the side that `direction` points to.
    RK_INLINE Vec3 off_surface(Vec3 direction) const {
        return fma(normal, copysign(error, dot(direction, normal)), position);
    }
};

/// A plane's points, and `plane_distance`, err by a few ulps of each coordinate's magnitude, and
/// only the part along the normal counts. So a wide floor needs no more offset than a narrow one.
RK_INLINE float plane_error(Vec3 normal, Vec3 magnitudes) {
    return fma(dot(abs(normal), magnitudes), 0x1p-20F, 0x1p-50F);
}

RK_INLINE Location on_triangle(const Primitive& triangle, Vec2 weights) {
    const Vec3 ab = triangle.b - triangle.a;
    const Vec3 ac = triangle.c - triangle.a;
    Vec3 normal = normalize(cross(ab, ac));
    const Vec3 magnitudes = max(max(abs(triangle.a), abs(triangle.b)), abs(triangle.c));
    return {fma(ac, weights.y, fma(ab, weights.x, triangle.a)), normal,
            plane_error(normal, magnitudes), weights};
}

RK_INLINE Location on_sphere(const Primitive& sphere, Vec3 outward) {
    const float radius = sphere.b.x;
    return {fma(outward, radius, sphere.a),
            outward,
            plane_error(outward, abs(sphere.a) + splat(radius)),
            {0, 0}};
}

RK_INLINE Location on_disk(const Primitive& disk, Vec2 coordinates) {
    Vec3 normal = normalize(cross(disk.b, disk.c));
    return {fma(disk.c, coordinates.y, fma(disk.b, coordinates.x, disk.a)), normal,
            plane_error(normal, abs(disk.a) + abs(disk.b) + abs(disk.c)), coordinates};
}

/// `outward` is a unit vector across the axis, and `height` runs from 0 to 1.
RK_INLINE Location on_cylinder(const Primitive& cylinder, Vec3 outward, float height) {
    const float radius = length(cylinder.c);
    return {fma(outward, radius, fma(cylinder.b, height, cylinder.a)),
            outward,
            plane_error(outward, abs(cylinder.a) + abs(cylinder.b) + splat(radius)),
            {height, 0}};
}

/// Where the ray hit. The point is rebuilt from the primitive, so its error does not grow with `t`.
template <Features F>
RK_INLINE Location locate(const Primitive& primitive, const Ray& ray, float t) {
    if constexpr (has_any(F, feature::analytic_shapes)) {
        const Vec3 point = fma(ray.direction, t, ray.origin);
        if (primitive.kind == PrimitiveKind::Sphere) {
            return on_sphere(primitive, normalize(point - primitive.a));
        }
        if (primitive.kind == PrimitiveKind::Disk) {
            return on_disk(primitive, disk_coordinates(primitive, point));
        }
        if (has_any(F, feature::cylinders) && primitive.kind == PrimitiveKind::Cylinder) {
            const Vec3 axis = normalize(primitive.b);
            const Vec3 offset = point - primitive.a;
            return on_cylinder(primitive, normalize(cross(cross(axis, offset), axis)),
                               clamp(divide(dot(offset, axis), length(primitive.b)), 0.0F, 1.0F));
        }
    }
    const Vec3 weights = triangle_weights(primitive, ray.origin, RayAxes::across(ray.direction));
    return on_triangle(primitive, Vec2{weights.y, weights.z} * reciprocal(sum(weights)));
}

}  // namespace rekindle
