#pragma once

#include "core/vector.h"
#include "rekindle/materials.h"

namespace rekindle {

RK_INLINE Vec2 operator*(const UvTransform& map, Vec2 uv) {
    return {fma(map.u.x, uv.x, fma(map.v.x, uv.y, map.origin.x)),
            fma(map.u.y, uv.x, fma(map.v.y, uv.y, map.origin.y))};
}

}  // namespace rekindle
