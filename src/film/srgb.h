#pragma once

#include "core/vector.h"
#include "rekindle/image.h"

namespace rekindle {

/// Rounds linear values to the nearest 8-bit sRGB code. A copy on a device gives the same codes.
class SrgbTable {
public:
    SrgbTable();

    /// Values are clamped to [0, 1], and NaN is black.
    RK_INLINE Rgba8 encode(Rgb linear) const {
        return {encode(linear.x), encode(linear.y), encode(linear.z), 255};
    }

    /// The linear value of a code from 0 to 255, which need not be whole.
    RK_INLINE float decode(float code) const {
        const int below = min(int(code), 254);
        return lerp(code_value_[below], code_value_[below + 1], code - float(below));
    }

private:
    /// The narrowest code spans 1/3295, so a bin holds the end of at most one.
    static constexpr int bins = 4096;

    RK_INLINE uint8_t encode(float linear) const {
        const float value = clamp(linear, 0.0F, 1.0F);
        return step(first_code_[int(value * bins)], value);
    }

    RK_INLINE uint8_t step(uint8_t code, float value) const {
        return uint8_t(code + int(value >= code_end_[code]));
    }

    float code_value_[256]{};
    float code_end_[256]{};
    uint8_t first_code_[bins + 1]{};
};

}  // namespace rekindle
