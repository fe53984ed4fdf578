// The frame in which a material scatters, and what two-sidedness, bump maps and normal maps do to
// it.
#pragma once

#include "transport/material/record.h"
#include "transport/surface_point.h"

namespace rekindle {

/// A normal near `normal` that mirrors the viewer to above the surface, whose normal on the
/// viewer's side is `ground` (Keller et al. 2017). Most normals stay as they are.
RK_INLINE Vec3 mended_normal(Vec3 normal, Vec3 ground, Vec3 to_viewer) {
    const float cosine = dot(normal, to_viewer);
    const Vec3 mirrored = fma(normal, 2 * cosine, -to_viewer);
    const float lack = clamp(0.9F * dot(ground, to_viewer), 1e-4F, 0.01F) - dot(ground, mirrored);
    if (cosine > 0 && lack <= 0) return normal;
    return normalize(to_viewer + normalize(fma(ground, max(lack, 0.0F), mirrored)));
}

/// GGX's α² for bumps of like slope to a normal that leans by an angle with this squared cosine.
RK_INLINE float bump_alpha2(float cos2) { return clamp(divide(1 - cos2, 8 * cos2), 0.0F, 1.0F); }

template <bool MayTilt>
class TiltingFrame {
public:
    RK_INLINE TiltingFrame(const Frame& axes, Vec3 to_viewer)
        : axes_(axes), viewer_(axes.to_local(to_viewer)), untilted_(axes.z) {}

    RK_INLINE Vec3 to_local(Vec3 direction) const { return axes_.to_local(direction); }
    RK_INLINE Vec3 to_world(Vec3 direction) const { return axes_.to_world(direction); }

    /// The frame's z, in scene space.
    RK_INLINE Vec3 normal() const { return axes_.z; }

    /// The same, as it was before `mend`.
    RK_INLINE Vec3 true_normal() const { return is_tilted() ? axes_.z : untilted_; }

    /// The direction to the viewer, in this frame.
    RK_INLINE Vec3 viewer() const { return viewer_; }

    /// Turns the frame about z, so that it is right-handed and x leans towards `axis`.
    RK_INLINE void turn_towards(Vec3 axis, Vec3 to_viewer) {
        axes_ = Frame::around(axes_.z, axis);
        viewer_ = {dot(to_viewer, axes_.x), dot(to_viewer, axes_.y), viewer_.z};
    }

    /// Mirrors the frame in the surface.
    RK_INLINE void flip() {
        axes_.z = -axes_.z;
        viewer_.z = -viewer_.z;
        untilted_ = -untilted_;
    }

    /// Leans z to `normal`, which is given in this frame, with the corrections that `map` asks for
    /// unless `mend` will follow. A normal of no length changes nothing.
    RK_INLINE void tilt(Vec3 normal, const MaterialHead& map, bool mended) {
        const float squared_length = dot(normal, normal);
        if (!(squared_length > 1e-36F && squared_length < infinity)) return;
        normal = normal / sqrt(squared_length);
        if (!mended && map.is(material_flag::flips_invalid_normals) &&
            viewer_.z * dot(viewer_, normal) <= 0) {
            normal = {-normal.x, -normal.y, normal.z};
        }
        const Frame tilted = Frame::around(normal, {1, 0, 0});
        axes_ = {to_world(tilted.x), to_world(tilted.y), to_world(tilted.z)};
        viewer_ = tilted.to_local(viewer_);
        if (mended) return;
        const float cos2 = square(dot(axes_.z, untilted_));
        const bool shadows = map.is(material_flag::shadows_itself);
        alpha2_ = shadows ? bump_alpha2(cos2) : 0;
    }

    /// Turns z to its `mended_normal`. For lobes that ignore the viewer, it need not turn.
    RK_INLINE void mend(Vec3 ground, Vec3 to_viewer, bool ignores_viewer) {
        untilted_ = axes_.z;
        const Vec3 normal = ignores_viewer ? axes_.z : mended_normal(axes_.z, ground, to_viewer);
        if (normal != axes_.z) {
            axes_ = Frame::around(normal, axes_.x);
            viewer_ = axes_.to_local(to_viewer);
        }
        viewer_.z = max(viewer_.z, 1e-6F);
    }

    /// For a viewer who is behind the surface, though perhaps in front of its shading normal.
    RK_INLINE void face_away() {
        untilted_ = axes_.z;
        if (viewer_.z > 0) flip();
    }

    RK_INLINE bool is_tilted() const { return MayTilt && alpha2_ >= 0; }

    /// The share of the light from `direction`, in scene space, that reaches a tilted frame. None
    /// comes through the untilted surface, and the rest fades towards it as on a GGX surface of
    /// like slope (Conty Estevez et al. 2019). Maps within maps count as one, of their joint tilt.
    RK_INLINE float unshadowed(Vec3 direction) const {
        const float cosine = dot(direction, untilted_);
        if (!(cosine * dot(direction, axes_.z) > 0)) return 0;
        return divide(2 * abs(cosine), abs(cosine) + sqrt(lerp(cosine * cosine, 1.0F, alpha2_)));
    }

private:
    Frame axes_;
    Vec3 viewer_;
    Vec3 untilted_;  ///< the shading normal before any map or, if mended, after all
    /// The squared roughness that shadows a tilted frame; negative if untilted.
    float alpha2_ = -1;
};

template <Features F>
using ShadingFrame = TiltingFrame<has_any(F, feature::layers)>;

/// The axes that glTF's red, green and blue stand for. The top of a bitmap is where v falls. With a
/// mesh's own tangents they are neither unit nor perpendicular, just as when the map was baked.
RK_INLINE Frame tangent_space(const SurfacePoint& point) {
    if (point.has_tangents) return {point.dp_du, -point.dp_dv, point.normal};
    const Frame frame = Frame::around(point.normal, point.dp_du);
    return {frame.x, dot(frame.y, point.dp_dv) > 0 ? -frame.y : frame.y, frame.z};
}

/// The front's normal, in scene space and of any length, under a texel of glTF's normal map.
RK_INLINE Vec3 mapped_normal(const SurfacePoint& point, Rgb texel, float scale) {
    return tangent_space(point).to_world(fma(texel, 2, splat(-1)) * Vec3{scale, scale, 1});
}

/// The normal, in scene space and of any length, of a surface raised along its shading normal by a
/// height with this gradient in u and v.
RK_INLINE Vec3 bumped_normal(const SurfacePoint& point, Vec2 gradient) {
    const Vec3 along_u =
        fma(point.normal, gradient.x - dot(point.normal, point.dp_du), point.dp_du);
    const Vec3 along_v =
        fma(point.normal, gradient.y - dot(point.normal, point.dp_dv), point.dp_dv);
    const Vec3 normal = cross(along_u, along_v);
    return dot(normal, point.geometric_normal) < 0 ? -normal : normal;
}

}  // namespace rekindle
