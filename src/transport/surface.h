// From a hit to a point on a surface, and from there to the origin of the next ray.
#pragma once

#include "transport/primitive.h"
#include "transport/surface_point.h"
#include "transport/uv.h"

namespace rekindle {

/// What the primitives of one shape share.
struct alignas(16) Surface {
    enum Flags : uint8_t {
        Smooth = 1,
        HasUvs = 2,
        Emits = 4,
        Flipped = 8,
        HasColours = 16,
        Clockwise = 32,  ///< a cylinder's u, around its axis
    };

    uint32_t material;
    uint32_t flags;
    /// Added to a primitive's id, modulo 2^32, these give its `Attributes` and its light.
    uint32_t attribute_offset;
    uint32_t light_offset;

    RK_INLINE bool is(uint32_t any_of) const { return (flags & any_of) != 0; }
};

/// At a triangle's corners. A sphere keeps the direction of u = 0 in the first normal.
struct alignas(16) Attributes {
    Vec3 normals[3];
    Vec2 uvs[3];
    uint32_t colours;  ///< an index into `AttributesView::colours`, if the surface has them
};

struct alignas(16) CornerColours {
    Rgb at[3];
};

struct AttributesView {
    const Attributes* records;
    const CornerColours* colours;
};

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
    const Vec3 normal = normalize(cross(ab, ac));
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
    const Vec3 normal = normalize(cross(disk.b, disk.c));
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

namespace detail {

/// The angle of (x, y) in turns, from 0 to 1.
RK_INLINE float turns(float y, float x) {
    const float angle = atan2(y, x) * (inv_pi / 2);
    return angle < 0 ? angle + 1 : angle;
}

RK_INLINE void describe_sphere(const Primitive& sphere, const Attributes* attributes, Vec3 outward,
                               SurfacePoint& point) {
    const Vec3 meridian = attributes->normals[0];
    const Vec3 local = Frame{meridian, cross(sphere.c, meridian), sphere.c}.to_local(outward);
    const float ring = sqrt(fma(local.x, local.x, local.y * local.y));
    point.uv = {turns(local.y, local.x), atan2(ring, local.z) * inv_pi};
    const Vec3 east = cross(sphere.c, outward);
    point.dp_du = east * (2 * pi * sphere.b.x);
    point.dp_dv = cross(east, outward) * divide(pi * sphere.b.x, max(ring, 1e-20F));
}

RK_INLINE void describe_disk(const Primitive& disk, Vec2 at, SurfacePoint& point) {
    const float radius = sqrt(fma(at.x, at.x, at.y * at.y));
    const Vec2 along = radius > 0 ? at * reciprocal(radius) : Vec2{1, 0};
    point.uv = {radius, turns(at.y, at.x)};
    point.dp_du = fma(disk.b, along.x, disk.c * along.y);
    point.dp_dv = fma(disk.b, -along.y, disk.c * along.x);
}

RK_INLINE void describe_cylinder(const Primitive& cylinder, bool clockwise,
                                 const Location& location, SurfacePoint& point) {
    const Vec3 east = cross(normalize(cylinder.b), location.normal) * (clockwise ? -1.0F : 1.0F);
    point.uv = {turns(-dot(east, cylinder.c), dot(location.normal, cylinder.c)),
                location.coordinates.x};
    point.dp_du = east * (2 * pi * length(cylinder.c));
    point.dp_dv = cylinder.b;
}

RK_INLINE Vec3 interpolate(const Vec3* corners, Vec2 at) {
    return fma(corners[2], at.y, fma(corners[1], at.x, corners[0] * (1 - at.x - at.y)));
}

RK_INLINE void triangle_tangents(const Primitive& triangle, Vec2 to_b, Vec2 to_c,
                                 SurfacePoint& point) {
    const float determinant = difference_of_products(to_b.x, to_c.y, to_b.y, to_c.x);
    if (abs(determinant) > 1e-30F) {
        const Vec3 ab = triangle.b - triangle.a;
        const Vec3 ac = triangle.c - triangle.a;
        point.dp_du = fma(ab, to_c.y, ac * -to_b.y) / determinant;
        point.dp_dv = fma(ac, to_b.x, ab * -to_c.x) / determinant;
    } else {
        const Frame frame = Frame::around(point.geometric_normal);
        point.dp_du = frame.x;
        point.dp_dv = frame.y;
    }
}

}  // namespace detail

/// Normals, texture coordinates and tangents. The compiler drops those that the caller ignores.
template <Features F>
RK_INLINE SurfacePoint describe(const Primitive& primitive, const Surface& surface,
                                const AttributesView& attributes, const Location& location) {
    const Vec2 at = location.coordinates;
    const uint32_t index = primitive.id + surface.attribute_offset;
    SurfacePoint point{location.normal, location.normal, at, {}, {}};

    if (has_any(F, feature::analytic_shapes) && primitive.kind != PrimitiveKind::Triangle) {
        if (surface.is(Surface::Flipped)) point.normal = point.geometric_normal = -location.normal;
        if (!surface.is(Surface::HasUvs)) return point;
        if (primitive.kind == PrimitiveKind::Sphere) {
            detail::describe_sphere(primitive, attributes.records + index, location.normal, point);
        } else if (has_any(F, feature::cylinders) && primitive.kind == PrimitiveKind::Cylinder) {
            detail::describe_cylinder(primitive, surface.is(Surface::Clockwise), location, point);
        } else {
            detail::describe_disk(primitive, at, point);
        }
        return point;
    }

    Vec2 to_b{1, 0};
    Vec2 to_c{0, 1};
    if (surface.is(Surface::Smooth | Surface::HasUvs)) {
        const Attributes corners = load_record(attributes.records + index);
        if (surface.is(Surface::Smooth)) {
            const Vec3 blend = detail::interpolate(corners.normals, at);
            if (dot(blend, blend) > 1e-20F) point.normal = normalize(blend);
        }
        if (has_any(F, feature::textures) && surface.is(Surface::HasUvs)) {
            to_b = corners.uvs[1] - corners.uvs[0];
            to_c = corners.uvs[2] - corners.uvs[0];
            point.uv = UvTransform{to_b, to_c, corners.uvs[0]} * at;
        }
    }
    if (has_any(F, feature::rare_maps) && surface.is(Surface::HasColours)) {
        const CornerColours& colours =
            load_record(attributes.colours + attributes.records[index].colours);
        point.colour = max(detail::interpolate(colours.at, at), splat(0));
    }
    if constexpr (has_any(F, feature::layers))
        detail::triangle_tangents(primitive, to_b, to_c, point);
    return point;
}

}  // namespace rekindle
