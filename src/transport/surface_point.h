#pragma once

#include "core/vector.h"

namespace rekindle {

/// What a texture needs to know about the place that a ray hit.
struct TexturePoint {
    Vec2 uv;
    Rgb colour{1, 1, 1};
    float alpha = 1;
    Vec2 second_uv;

    RK_INLINE TexturePoint(Vec2 at) : uv(at), second_uv(at) {}
};

/// What a material needs to know about the place that a ray hit. All vectors are in scene space.
struct SurfacePoint {
    Vec3 geometric_normal;  ///< unit, on the front
    Vec3 normal;            ///< unit, for shading
    Vec2 uv;                ///< set only under `feature::textures`
    Vec3 dp_du, dp_dv;      ///< set only under `feature::layers`; `dp_du` orients the shading frame
    bool mended = false;    ///< see `Surface::Mended`

    // These are set only under `feature::rare_maps`.
    Rgb colour{1, 1, 1};  ///< of the vertices
    float alpha = 1;
    Vec2 second_uv{};
    bool has_tangents = false;  ///< then `dp_du` is the tangent, and `dp_dv` minus the bitangent

    RK_INLINE operator TexturePoint() const {
        TexturePoint point(uv);
        point.colour = colour;
        point.alpha = alpha;
        point.second_uv = second_uv;
        return point;
    }
};

}  // namespace rekindle
