// What the kernels of the noise estimate hand on to each other.
#pragma once

#include "core/portable.h"

namespace rekindle {

struct PixelLevel {
    float luminance;
    float standard_error;
};

/// It is all that goes to the host.
struct NoiseSums {
    uint32_t lit;
    uint32_t median_bits;  ///< those that are known so far
    uint32_t rank;         ///< of the median, among the lit pixels that begin with those bits
    float worst;           ///< the largest squared relative error

    /// Squared relative errors, each up to 1, in `error_unit`: the sums of the lower and the upper
    /// 32 bits of the tiles' sums.
    uint64_t low, high;
    uint64_t excess;  ///< what they have above 1, in `excess_unit`
};

/// With errors below 2, a tile's sum fits 63 bits.
inline constexpr float error_unit = 0x1p-56F;

/// With errors up to the largest, the sum over 2^32 pixels fits 64 bits.
inline constexpr float excess_unit = 0x1p-12F;
inline constexpr float largest_squared_error = 0x1p20F;

}  // namespace rekindle
