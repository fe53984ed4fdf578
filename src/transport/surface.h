// What shapes keep beside their primitives, and from that the normals and coordinates of a point.
#pragma once

#include "transport/location.h"
#include "transport/medium.h"
#include "transport/surface_point.h"
#include "transport/uv.h"

namespace rekindle {

/// What the primitives of one shape share.
struct alignas(16) Surface {
    enum Flags : uint16_t {
        Smooth = 1,
        HasUvs = 2,
        Emits = 4,
        Flipped = 8,
        HasColours = 16,
        Clockwise = 32,  ///< the u of a sphere or a cylinder, around its axis
        HasTangents = 64,
        HasSecondUvs = 128,
        EmitsBothSides = 256,
        Clear = 512,  ///< its material may let a shadow ray through
        /// Shading normals do no harm: the geometry says which side a ray is on, a normal that
        /// would hide the viewer is bent, and grazing rays leave from the curve that it implies.
        Mended = 1024,
        HasCornerValues = HasColours | HasTangents | HasSecondUvs,
    };

    /// Above the flags stand the numbers of the media behind it and in front of it.
    static constexpr int interior_shift = 32 - 2 * medium_bits;
    static constexpr int exterior_shift = 32 - medium_bits;

    uint32_t material;
    uint32_t flags;
    /// Added to a primitive's id, modulo 2^32, these give its `Attributes` and its light.
    uint32_t attribute_offset;
    uint32_t light_offset;

    RK_INLINE bool is(uint32_t any_of) const { return (flags & any_of) != 0; }

    /// The medium of a ray that leaves it at this cosine to its front, if the path came in
    /// `medium`.
    RK_INLINE uint16_t medium_towards(float cosine, uint16_t medium) const {
        if (flags >> interior_shift == 0) return medium;
        return (flags >> (cosine > 0 ? exterior_shift : interior_shift)) % (1U << medium_bits);
    }
};

/// At a triangle's corners. A sphere keeps the direction of u = 0 in the first normal.
struct alignas(16) Attributes {
    Vec3 normals[3];
    Vec2 uvs[3];
    uint32_t values;  ///< where its `CornerValues` start, if the surface has any
};

/// A triangle has one for each of these that its surface has, in this order: colours with alphas,
/// tangents with signs, and second coordinates.
struct alignas(16) CornerValues {
    Vec3 vectors[3];
    Vec3 scalars;  ///< one for each corner
};

struct AttributesView {
    const Attributes* records;
    const CornerValues* values;
};

namespace detail {

/// The angle of (x, y) in turns, from 0 to 1.
RK_INLINE float turns(float y, float x) {
    const float angle = atan2(y, x) * (inv_pi / 2);
    return angle < 0 ? angle + 1 : angle;
}

RK_INLINE void describe_sphere(const Primitive& sphere, const Attributes* attributes,
                               bool clockwise, Vec3 outward, SurfacePoint& point) {
    const Vec3 meridian = attributes->normals[0];
    const Vec3 local = Frame{meridian, cross(sphere.c, meridian), sphere.c}.to_local(outward);
    const float ring = sqrt(fma(local.x, local.x, local.y * local.y));
    const float turn = clockwise ? -1 : 1;
    point.uv = {turns(local.y * turn, local.x), atan2(ring, local.z) * inv_pi};
    const Vec3 east = cross(sphere.c, outward);
    point.dp_du = east * (2 * pi * sphere.b.x * turn);
    point.dp_dv = cross(east, outward) * divide(pi * sphere.b.x, max(ring, 1e-20F));
}

RK_INLINE void describe_disk(const Primitive& disk, Vec2 at, SurfacePoint& point) {
    const float radius = sqrt(fma(at.x, at.x, at.y * at.y));
    const Vec2 along = radius > 0 ? at * reciprocal(radius) : Vec2{1, 0};
    point.uv = {radius, turns(at.y, at.x)};
    point.dp_du = fma(disk.b, along.x, disk.c * along.y);
    point.dp_dv = fma(disk.b, -along.y, disk.c * along.x) * (2 * pi * max(radius, 1e-6F));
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

/// `normal_length` is that of the corners' blended normals.
RK_INLINE void add_corner_values(const Surface& surface, const CornerValues* next, Vec2 at,
                                 float normal_length, SurfacePoint& point) {
    if (surface.is(Surface::HasColours)) {
        const CornerValues& corners = load_record(next++);
        const Vec3 alphas = corners.scalars;
        point.colour = max(interpolate(corners.vectors, at), splat(0));
        point.alpha = fma(alphas.z - alphas.x, at.y, fma(alphas.y - alphas.x, at.x, alphas.x));
    }
    if (surface.is(Surface::HasTangents)) {
        const CornerValues& corners = load_record(next++);
        const Vec3 tangent = interpolate(corners.vectors, at);
        point.has_tangents = corners.scalars.x != 0;
        if (point.has_tangents) {
            point.dp_du = tangent / normal_length;
            point.dp_dv = cross(tangent, point.normal) * corners.scalars.x;
        }
    }
    if (surface.is(Surface::HasSecondUvs)) {
        const Vec3 uv = interpolate(load_record(next).vectors, at);
        point.second_uv = {uv.x, uv.y};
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
    point.mended = has_any(F, feature::mended_normals) && surface.is(Surface::Mended);

    if (has_any(F, feature::analytic_shapes) && primitive.kind != PrimitiveKind::Triangle) {
        if (surface.is(Surface::Flipped)) point.normal = point.geometric_normal = -location.normal;
        if (!surface.is(Surface::HasUvs)) return point;
        if (primitive.kind == PrimitiveKind::Sphere) {
            detail::describe_sphere(primitive, attributes.records + index,
                                    surface.is(Surface::Clockwise), location.normal, point);
        } else if (has_any(F, feature::cylinders) && primitive.kind == PrimitiveKind::Cylinder) {
            detail::describe_cylinder(primitive, surface.is(Surface::Clockwise), location, point);
        } else {
            detail::describe_disk(primitive, at, point);
        }
        point.second_uv = point.uv;
        return point;
    }

    Vec2 to_b{1, 0};
    Vec2 to_c{0, 1};
    float normal_length = 1;
    if (surface.is(Surface::Smooth | Surface::HasUvs)) {
        const Attributes corners = load_record(attributes.records + index);
        if (surface.is(Surface::Smooth)) {
            const Vec3 blend = detail::interpolate(corners.normals, at);
            if (dot(blend, blend) > 1e-20F) {
                normal_length = length(blend);
                point.normal = blend / normal_length;
            }
        }
        if (has_any(F, feature::textures) && surface.is(Surface::HasUvs)) {
            to_b = corners.uvs[1] - corners.uvs[0];
            to_c = corners.uvs[2] - corners.uvs[0];
            point.uv = UvTransform{to_b, to_c, corners.uvs[0]} * at;
        }
    }
    if constexpr (has_any(F, feature::layers))
        detail::triangle_tangents(primitive, to_b, to_c, point);
    point.second_uv = point.uv;
    if (has_any(F, feature::rare_maps) && surface.is(Surface::HasCornerValues)) {
        detail::add_corner_values(surface, attributes.values + attributes.records[index].values, at,
                                  normal_length, point);
    }
    return point;
}

/// How far a smooth triangle's curve lies above a point of it, on the front if `side` is 1 and on
/// the back if it is −1. It is a blend of the corners' tangent planes (Hanika 2021).
RK_INLINE float bulge(const Primitive& triangle, const Vec3* normals, const Location& location,
                      float side) {
    const auto height = [&](Vec3 corner, Vec3 normal) {
        const float below = dot(corner - location.position, normal);
        return max(side * below * dot(normal, location.normal), 0.0F);
    };
    const Vec2 at = location.coordinates;
    return fma(height(triangle.c, normals[2]), at.y,
               fma(height(triangle.b, normals[1]), at.x,
                   height(triangle.a, normals[0]) * max(1 - at.x - at.y, 0.0F)));
}

}  // namespace rekindle
