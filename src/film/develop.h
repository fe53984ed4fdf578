#pragma once

#include "device/warp.h"
#include "film/film_view.h"

namespace rekindle {

/// Turns each pixel's sums into its mean.
struct DevelopKernel {
    static constexpr const char* name = "develop";

    FilmView film;
    Rgb* image;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel < film.pixels) image[pixel] = film.mean(pixel);
        }
    }
};

}  // namespace rekindle
