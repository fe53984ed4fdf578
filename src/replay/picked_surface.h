#pragma once

#include "core/vector.h"

namespace rekindle {

/// In scene space.
struct PickedSurface {
    bool found;
    float depth;  ///< along the camera's axis
    uint32_t surface, instance, material;
    Vec3 position;
    Vec3 normal;  ///< as the material sees it
};

}  // namespace rekindle
