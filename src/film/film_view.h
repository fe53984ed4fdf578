#pragma once

#include "core/exact_sum.h"
#include "core/vector.h"
#include "device/atomic.h"

namespace rekindle {

/// The film as kernels see it: an exact sum for each pixel and channel.
struct FilmView {
    /// [limb][pixel][channel]. Most samples reach one limb, so only that plane needs the cache.
    uint64_t* limbs;
    uint64_t* rejected;  ///< how many samples were not summable
    uint32_t pixels;

    RK_INLINE uint64_t* limb(int limb, uint32_t pixel) const {
        return limbs + (size_t(limb) * pixels + pixel) * 3;
    }

    RK_INLINE void add(uint32_t pixel, Rgb radiance) const {
        if (!(is_summable(radiance.x) && is_summable(radiance.y) && is_summable(radiance.z))) {
            atomic_add(rejected, uint64_t{1});
            return;
        }
        RK_UNROLL
        for (int channel = 0; channel < 3; ++channel) {
            add_to_limbs(radiance[channel], [&](int index, uint64_t amount) {
                atomic_add(limb(index, pixel) + channel, amount);
            });
        }
    }
};

}  // namespace rekindle
