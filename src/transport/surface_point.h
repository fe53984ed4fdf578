#pragma once

#include "core/vector.h"

namespace rekindle {

/// What a material needs to know about the place that a ray hit. All vectors are in scene space.
struct SurfacePoint {
    Vec3 geometric_normal;  ///< unit, on the front
    Vec3 normal;            ///< unit, for shading
    Vec2 uv;                ///< set only under `feature::textures`
    Vec3 dp_du, dp_dv;      ///< set only under `feature::layers`; `dp_du` orients the shading frame
};

}  // namespace rekindle
