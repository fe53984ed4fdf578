#pragma once

#include "core/vector.h"

namespace rekindle {

/// What a texture needs to know about the place that a ray hit.
struct TexturePoint {
    Vec2 uv;
    Rgb colour;

    RK_INLINE TexturePoint(Vec2 at, Rgb vertex_colour = {1, 1, 1})
        : uv(at), colour(vertex_colour) {}
};

/// What a material needs to know about the place that a ray hit. All vectors are in scene space.
struct SurfacePoint {
    Vec3 geometric_normal;  ///< unit, on the front
    Vec3 normal;            ///< unit, for shading
    Vec2 uv;                ///< set only under `feature::textures`
    Vec3 dp_du, dp_dv;      ///< set only under `feature::layers`; `dp_du` orients the shading frame
    Rgb colour{1, 1, 1};    ///< of the vertices; set only under `feature::rare_maps`

    RK_INLINE TexturePoint texture_point() const { return {uv, colour}; }
};

}  // namespace rekindle
