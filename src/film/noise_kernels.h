// The image's noise, by reductions in integers, so that every device finds the same figure.
#pragma once

#include "film/film_view.h"
#include "film/noise_sums.h"
#include "parallel/block_reduce.h"

namespace rekindle {

struct MeasurePixels {
    static constexpr const char* name = "noise (pixels)";

    FilmView film;
    PixelLevel* levels;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= film.pixels) continue;
            levels[pixel] = {luminance(film.mean(pixel)), film.standard_error(pixel)};
        }
    }
};

/// Positive floats are ordered like their bits, so histograms find the median a byte at a time.
inline constexpr uint32_t byte_values = 256;

/// Gives each lit pixel that may still be the median its next byte, and the others no bin.
struct NextMedianByte {
    static constexpr const char* name = "noise (median keys)";

    const PixelLevel* levels;
    uint32_t pixels;
    int shift;
    const NoiseSums* sums;
    uint32_t* keys;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= pixels) continue;
            const float level = levels[pixel].luminance;
            keys[pixel] =
                level > 0 ? (float_bits(level) ^ sums->median_bits) >> shift : byte_values;
        }
    }
};

struct PickMedianByte {
    static constexpr const char* name = "noise (median)";

    const uint32_t* counts;
    int shift;
    NoiseSums* sums;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        warp.once([&] {
            NoiseSums found = *sums;
            if (found.lit == 0) {
                for (uint32_t byte = 0; byte < byte_values; ++byte) found.lit += counts[byte];
                if (found.lit == 0) return;
                found.rank = (found.lit - 1) / 2;
            }
            uint32_t byte = 0;
            while (found.rank >= counts[byte]) found.rank -= counts[byte++];
            found.median_bits |= byte << shift;
            *sums = found;
        });
    }
};

/// A pixel's error over its brightness, squared, by two measures of that brightness.
struct PixelErrors {
    /// Over its own luminance, which a bright sample raises along with the error. So it is below 2.
    float bounded;
    /// Over the luminance that it probably tends to.
    float likely;
};

/// The pixels' levels, once their median is known.
struct LevelsView {
    static constexpr uint32_t reach = 3;  ///< of a neighbourhood, to each side

    const PixelLevel* levels;
    Tiles tiles;

    RK_INLINE PixelErrors errors(uint32_t x, uint32_t y, float median) const {
        if (x >= tiles.width || y >= tiles.height) return {};
        const auto [own, error] = levels[y * tiles.width + x];
        if (!(own > 0)) return {};
        // The neighbours know nothing of this pixel's luck, but they may lie across an edge. So
        // they only lower its luminance, and no further than to that of its dimmer half.
        const float likely = clamp(mean_around(x, y), max(own - error, 0.0F), own);
        return {square(error / fma(0.1F, median, own)),
                min(square(error / fma(0.1F, median, likely)), largest_squared_error)};
    }

    /// The mean luminance of the neighbours that the film has, or its own if it has none.
    RK_INLINE float mean_around(uint32_t x, uint32_t y) const {
        const uint32_t left = x - min(x, uint32_t{reach});
        const uint32_t top = y - min(y, uint32_t{reach});
        const uint32_t right = min(x + reach + 1, tiles.width);
        const uint32_t bottom = min(y + reach + 1, tiles.height);
        float total = 0;
        for (uint32_t row = top; row < bottom; ++row) {
            float in_row = 0;
            for (uint32_t column = left; column < right; ++column) {
                if (row != y || column != x) in_row += levels[row * tiles.width + column].luminance;
            }
            total += in_row;
        }
        const uint32_t count = (right - left) * (bottom - top) - 1;
        return count > 0 ? total / float(count) : levels[0].luminance;
    }
};

/// Warps, then a block for each tile, then atomics for the image.
struct SumErrors {
    static constexpr const char* name = "noise (sum)";

    using Add = op::Addition<uint64_t, uint64_t>;

    struct Shared {
        WarpResults<Add> bounded;
        WarpResults<Add> likely;
        WarpResults<op::Max> maxima;
    };

    LevelsView image;
    NoiseSums* sums;
    uint64_t* tile_errors;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        const uint32_t tile = block.index();
        PerThread<Block, PixelErrors> errors;
        for (const Thread thread : block) {
            errors[thread] = image.errors(image.tiles.x(tile, thread), image.tiles.y(tile, thread),
                                          float_from_bits(sums->median_bits));
            const float excess = errors[thread].likely - 1;
            if (excess > 0) atomic_add(&sums->excess, uint64_t(excess / excess_unit));
        }
        block_reduce<Add>(
            block, shared.bounded,
            [&](Thread thread) { return uint64_t(errors[thread].bounded / error_unit); },
            [&](uint64_t sum) { tile_errors[tile] = sum; });
        block_reduce<Add>(
            block, shared.likely,
            [&](Thread thread) { return uint64_t(min(errors[thread].likely, 1.0F) / error_unit); },
            [&](uint64_t sum) {
                atomic_add(&sums->low, sum & 0xffffffffU);
                atomic_add(&sums->high, sum >> 32);
            });
        block_reduce<op::Max>(
            block, shared.maxima, [&](Thread thread) { return errors[thread].likely; },
            [&](float worst) { atomic_max(&sums->worst, worst); });
    }
};

}  // namespace rekindle
