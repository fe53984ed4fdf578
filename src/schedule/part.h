#pragma once

#include "core/math.h"

namespace rekindle {

/// Every `count`-th block of samples, from block `index` on. A block is an even and an odd sample,
/// so a part has both halves of the film.
struct Part {
    static constexpr uint32_t block = 2;

    uint32_t index = 0;  ///< from 0
    uint32_t count = 1;

    /// The number, in the whole render, of this part's sample number `own`.
    RK_INLINE uint32_t sample(uint32_t own) const {
        return (own / block * count + index) * block + own % block;
    }

    /// How many of the whole render's first `samples` are this part's.
    RK_INLINE uint32_t share_of(uint32_t samples) const {
        const uint32_t rest = samples % (block * count);
        return samples / (block * count) * block +
               min(rest - min(rest, index * block), uint32_t{block});
    }

    bool operator==(const Part&) const = default;
};

}  // namespace rekindle
