// Choices that a scene description and the path code share.
#pragma once

#include "core/vector.h"

namespace rekindle {

enum class Projection : uint8_t { Perspective, Orthographic };
enum class PixelFilter : uint8_t { Box, Tent, Gaussian };
enum class SamplerKind : uint8_t { Sobol, Independent };
enum class Distribution : uint8_t { Beckmann, Ggx };
enum class TextureFilter : uint8_t { Bilinear, Nearest };
enum class TextureWrap : uint8_t { Repeat, Mirror, Clamp };
/// One channel stands for all three.
enum class TextureChannel : uint8_t { All, Red, Green, Blue };

/// An affine map of texture coordinates, given by the images of the two axes and of the origin.
struct UvTransform {
    Vec2 u{1, 0}, v{0, 1}, origin{0, 0};

    RK_INLINE Vec2 operator()(Vec2 uv) const {
        return {fma(u.x, uv.x, fma(v.x, uv.y, origin.x)), fma(u.y, uv.x, fma(v.y, uv.y, origin.y))};
    }
};

}  // namespace rekindle
