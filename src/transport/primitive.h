// The shapes that rays hit, and the tests that find the distance.
#pragma once

#include "core/vector.h"
#include "transport/features.h"

#if defined(__AVX2__) && !defined(__CUDACC__)
#include <immintrin.h>
#endif

namespace rekindle {

enum class PrimitiveKind : uint32_t { Triangle, Sphere, Disk, Cylinder, Instance };

/// | kind     | a      | b                      | c                        |
/// |----------|--------|------------------------|--------------------------|
/// | triangle | corner | corner                 | corner                   |
/// | sphere   | centre | radius, in x           | unit vector to its pole  |
/// | disk     | centre | semi-axis              | semi-axis                |
/// | cylinder | start  | axis, to the end       | radius, towards u = 0    |
/// | instance | lowest | highest                |                          |
///
/// A triangle's front is along (b − a) × (c − a), and a disk's along b × c. An instance is the box
/// around a group of primitives, and its `surface` is an index into `BvhView::instances`.
struct alignas(16) Primitive {
    Vec3 a;
    uint32_t id;  ///< its position in the scene's own order, which decides equal distances
    Vec3 b;
    uint32_t surface;
    Vec3 c;
    PrimitiveKind kind;
};

/// The points origin + t·direction for 0 < t < t_max. The direction has unit length.
struct Ray {
    Vec3 origin;
    Vec3 direction;
    float t_max;
};

/// Two axes across a ray. Seen along them, the ray is the point (0, 0).
struct RayAxes {
    Vec3 x, y;

    RK_INLINE static RayAxes across(Vec3 direction) {
        const Frame frame = Frame::around(direction);
        return {frame.x, frame.y};
    }

    RK_INLINE Vec2 project(Vec3 offset) const { return {dot(offset, x), dot(offset, y)}; }
};

/// The corners' barycentric weights where the ray's line passes, not yet normalized.
///
/// This is what makes triangles watertight. A corner's projection depends only on that corner and
/// the ray, and the sign of each weight is exact, so neighbours agree about their shared edge.
RK_INLINE Vec3 triangle_weights(const Primitive& triangle, Vec3 origin, const RayAxes& axes) {
    const Vec2 a = axes.project(triangle.a - origin);
    const Vec2 b = axes.project(triangle.b - origin);
    const Vec2 c = axes.project(triangle.c - origin);
    return {difference_of_products(b.x, c.y, b.y, c.x), difference_of_products(c.x, a.y, c.y, a.x),
            difference_of_products(a.x, b.y, a.y, b.x)};
}

/// Whether the weights agree in sign, and are not all zero.
RK_INLINE bool is_inside(Vec3 weights) {
    const bool some_negative = (weights.x < 0) | (weights.y < 0) | (weights.z < 0);
    const bool some_positive = (weights.x > 0) | (weights.y > 0) | (weights.z > 0);
    return some_negative != some_positive;
}

/// is_inside(triangle_weights(...)), which the CPU computes with the corners in one vector.
RK_INLINE bool crosses_triangle(const Primitive& triangle, Vec3 origin, const RayAxes& axes) {
#if defined(__AVX2__) && !defined(__CUDACC__)
    __m128 x = _mm_load_ps(&triangle.a.x);
    __m128 y = _mm_load_ps(&triangle.b.x);
    __m128 z = _mm_load_ps(&triangle.c.x);
    __m128 again = x;
    _MM_TRANSPOSE4_PS(x, y, z, again);
    const auto along = [&](Vec3 axis) {
        return _mm_fmadd_ps(
            z - origin.z, _mm_set1_ps(axis.z),
            _mm_fmadd_ps(y - origin.y, _mm_set1_ps(axis.y), (x - origin.x) * axis.x));
    };
    const __m128 u = along(axes.x);
    const __m128 v = along(axes.y);
    const __m128 next_u = _mm_permute_ps(u, _MM_SHUFFLE(1, 0, 2, 1));
    const __m128 next_v = _mm_permute_ps(v, _MM_SHUFFLE(1, 0, 2, 1));
    const __m128 product = v * next_u;
    const __m128 weights = _mm_fmsub_ps(u, next_v, product) + _mm_fnmadd_ps(v, next_u, product);
    return (_mm_movemask_ps(_mm_cmplt_ps(weights, _mm_setzero_ps())) != 0) !=
           (_mm_movemask_ps(_mm_cmpgt_ps(weights, _mm_setzero_ps())) != 0);
#else
    return is_inside(triangle_weights(triangle, origin, axes));
#endif
}

/// Each test returns the distance along the ray. A miss is any value that is not above zero.
inline constexpr float missed = -1;

RK_INLINE float plane_distance(Vec3 point, Vec3 normal, const Ray& ray) {
    return divide(dot(point - ray.origin, normal), dot(ray.direction, normal));
}

/// The plane gives a distance whose error does not grow with the triangle's width.
RK_INLINE float triangle_distance(const Primitive& triangle, const Ray& ray) {
    return plane_distance(triangle.a, cross(triangle.b - triangle.a, triangle.c - triangle.a), ray);
}

RK_INLINE float intersect_triangle(const Primitive& triangle, const Ray& ray, const RayAxes& axes) {
    return crosses_triangle(triangle, ray.origin, axes) ? triangle_distance(triangle, ray) : missed;
}

RK_INLINE float intersect_sphere(const Primitive& sphere, const Ray& ray) {
    const float radius = sphere.b.x;
    const Vec3 to_centre = sphere.a - ray.origin;
    const float middle = dot(to_centre, ray.direction);
    const Vec3 miss_by = fma(ray.direction, -middle, to_centre);
    const float half_chord_squared = fma(radius, radius, -dot(miss_by, miss_by));
    if (half_chord_squared < 0) return missed;
    // The root of larger magnitude has no cancellation, and the product of the two is known.
    const float large = middle + copysign(sqrt(half_chord_squared), middle);
    const float small = divide(fma(-radius, radius, dot(to_centre, to_centre)), large);
    const float first = min(small, large);
    return first > 0 ? first : max(small, large);
}

/// A point's coordinates along a disk's semi-axes.
RK_INLINE Vec2 disk_coordinates(const Primitive& disk, Vec3 point) {
    const Vec3 normal = cross(disk.b, disk.c);
    const Vec3 dual = normal / dot(normal, normal);
    const Vec3 offset = point - disk.a;
    return {dot(cross(offset, disk.c), dual), dot(cross(disk.b, offset), dual)};
}

RK_INLINE float intersect_disk(const Primitive& disk, const Ray& ray) {
    const float t = plane_distance(disk.a, cross(disk.b, disk.c), ray);
    const Vec2 p = disk_coordinates(disk, fma(ray.direction, t, ray.origin));
    return fma(p.x, p.x, p.y * p.y) <= 1 ? t : missed;
}

/// Seen along its axis, a cylinder is a circle, which is solved as the sphere is.
RK_INLINE float intersect_cylinder(const Primitive& cylinder, const Ray& ray) {
    const float axis_squared = dot(cylinder.b, cylinder.b);
    const Vec3 axis = cylinder.b / sqrt(axis_squared);
    const Vec3 offset = ray.origin - cylinder.a;
    const Vec3 to_centre = cross(axis, offset);
    const Vec3 heading = cross(ray.direction, axis);
    const float slowness = reciprocal(dot(heading, heading));
    const float radius_squared = dot(cylinder.c, cylinder.c);
    const float middle = dot(to_centre, heading) * slowness;
    const Vec3 miss_by = fma(heading, -middle, to_centre);
    const float half_chord_squared = (radius_squared - dot(miss_by, miss_by)) * slowness;
    if (!(half_chord_squared >= 0)) return missed;
    const float large = middle + copysign(sqrt(half_chord_squared), middle);
    const float small = divide((dot(to_centre, to_centre) - radius_squared) * slowness, large);
    const auto is_hit = [&](float t) {
        const float height = dot(fma(ray.direction, t, offset), cylinder.b);
        return t > 0 && height >= 0 && height <= axis_squared;
    };
    if (is_hit(min(small, large))) return min(small, large);
    return is_hit(max(small, large)) ? max(small, large) : missed;
}

template <Features F>
RK_INLINE float intersect_primitive(const Primitive& primitive, const Ray& ray,
                                    const RayAxes& axes) {
    if constexpr (has_any(F, feature::analytic_shapes)) {
        if (primitive.kind == PrimitiveKind::Sphere) return intersect_sphere(primitive, ray);
        if (primitive.kind == PrimitiveKind::Disk) return intersect_disk(primitive, ray);
    }
    if constexpr (has_any(F, feature::cylinders)) {
        if (primitive.kind == PrimitiveKind::Cylinder) return intersect_cylinder(primitive, ray);
    }
    return intersect_triangle(primitive, ray, axes);
}

}  // namespace rekindle
