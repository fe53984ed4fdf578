#pragma once

#include "device/warp.h"
#include "film/film_view.h"

namespace rekindle {

/// Turns each pixel's sums into its mean.
struct DevelopKernel {
    static constexpr const char* name = "develop";

    FilmView film;
    uint32_t samples;
    Rgb* image;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= film.pixels) continue;
            const auto mean = [&](int channel) {
                const auto read = [&](int limb) { return film.limb(limb, pixel)[channel]; };
                return float(sum_of_limbs(read) / samples);
            };
            image[pixel] = {mean(0), mean(1), mean(2)};
        }
    }
};

}  // namespace rekindle
