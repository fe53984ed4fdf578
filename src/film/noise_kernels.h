// The image's noise, by reductions in integers, so that every device finds the same figure.
#pragma once

#include "film/film_view.h"
#include "parallel/block_reduce.h"

namespace rekindle {

struct PixelLevel {
    float luminance;
    float standard_error;
};

/// What the kernels hand on to each other. It is all that goes to the host.
struct NoiseSums {
    uint32_t lit;
    uint32_t median_bits;  ///< those that are known so far
    uint32_t rank;         ///< of the median, among the lit pixels that begin with those bits
    float worst;           ///< the largest squared relative error
    uint64_t low, high;    ///< the sums of the tile errors' lower and upper 32 bits
};

/// Squared relative errors are summed in this unit. Each is below 2, so a tile's sum fits 63 bits.
inline constexpr float error_unit = 0x1p-56F;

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

/// Warps, then a block for each tile, then atomics for the image.
struct SumErrors {
    static constexpr const char* name = "noise (sum)";

    using Add = op::Addition<uint64_t, uint64_t>;

    struct Shared {
        WarpResults<Add> sums;
        WarpResults<op::Max> maxima;
    };

    const PixelLevel* levels;
    Tiles tiles;
    NoiseSums* sums;
    uint64_t* tile_errors;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        PerThread<Block, float> error;
        for (const Thread thread : block) error[thread] = squared_error(block.index(), thread);
        block_reduce<Add>(
            block, shared.sums, [&](Thread thread) { return uint64_t(error[thread] / error_unit); },
            [&](uint64_t sum) {
                tile_errors[block.index()] = sum;
                atomic_add(&sums->low, sum & 0xffffffffU);
                atomic_add(&sums->high, sum >> 32);
            });
        block_reduce<op::Max>(
            block, shared.maxima, [&](Thread thread) { return error[thread]; },
            [&](float worst) { atomic_max(&sums->worst, worst); });
    }

    RK_INLINE float squared_error(uint32_t tile, uint32_t place) const {
        const uint32_t x = tiles.x(tile, place);
        const uint32_t y = tiles.y(tile, place);
        if (x >= tiles.width || y >= tiles.height) return 0;
        const PixelLevel level = levels[y * tiles.width + x];
        if (!(level.luminance > 0)) return 0;
        return square(level.standard_error /
                      fma(0.1F, float_from_bits(sums->median_bits), level.luminance));
    }
};

}  // namespace rekindle
