#pragma once

#include "core/exact_sum.h"
#include "core/vector.h"
#include "device/atomic.h"
#include "film/tiles.h"

namespace rekindle {

struct PixelEstimate {
    Rgb mean;
    /// Of the mean's luminance. It is unbiased, but has one degree of freedom.
    float variance;
    uint32_t samples;
};

/// The means of a pixel's even and odd samples.
struct Halves {
    Rgb even, odd;
};

/// Whether other threads may add to a pixel at the same time.
enum class Access : uint8_t { Shared, Alone };

/// The film as kernels see it: exact sums for each pixel and channel.
///
/// Even and odd samples are summed apart. The sampler makes the two halves independent, so their
/// difference measures the error under any sampler, and costs a path nothing.
struct FilmView {
    static constexpr int planes = 2 * sum_limbs;

    /// [half][limb][pixel][channel]. Most samples reach one limb, so few planes need the cache.
    uint64_t* limbs;
    uint64_t* rejected;  ///< how many samples were not summable
    const uint32_t* tile_samples;
    Tiles tiles;
    uint32_t pixels;

    RK_INLINE uint64_t* limb(uint32_t half, int limb, uint32_t pixel) const {
        return limbs + (size_t(half * sum_limbs + limb) * pixels + pixel) * 3;
    }

    template <Access access = Access::Shared>
    RK_INLINE void add(uint32_t pixel, uint32_t sample, Rgb radiance) const {
        if (!(is_summable(radiance.x) && is_summable(radiance.y) && is_summable(radiance.z))) {
            atomic_add(rejected, uint64_t{1});
            return;
        }
        RK_UNROLL
        for (int channel = 0; channel < 3; ++channel) {
            add_to_limbs(radiance[channel], [&](int index, uint64_t amount) {
                uint64_t* total = limb(sample % 2, index, pixel) + channel;
                if constexpr (access == Access::Alone) {
                    *total += amount;
                } else {
                    accumulate(total, amount);
                }
            });
        }
    }

    RK_INLINE uint32_t samples(uint32_t pixel) const {
        return tile_samples[tiles.of(pixel % tiles.width, pixel / tiles.width)];
    }

    RK_INLINE Rgb mean(uint32_t pixel) const {
        return quotient(samples(pixel), [&](int index, int channel) {
            return limb(0, index, pixel)[channel] + limb(1, index, pixel)[channel];
        });
    }

    RK_INLINE Halves halves(uint32_t pixel) const {
        const uint32_t count = samples(pixel);
        const auto half = [&](uint32_t parity) {
            return quotient((count + 1 - parity) / 2, [&](int index, int channel) {
                return limb(parity, index, pixel)[channel];
            });
        };
        return {half(0), half(1)};
    }

    /// Of the mean's luminance, and zero for one sample.
    RK_INLINE float standard_error(uint32_t pixel) const {
        const uint32_t count = samples(pixel);
        const uint32_t odd = count / 2;
        const Halves means = halves(pixel);
        const float share = float(odd) / float(max(count, 1U));
        return abs(luminance(means.even) - luminance(means.odd)) * sqrt(share * (1 - share));
    }

    RK_INLINE PixelEstimate estimate(uint32_t pixel) const {
        return {mean(pixel), square(standard_error(pixel)), samples(pixel)};
    }

private:
    template <class Read>
    RK_INLINE static Rgb quotient(uint32_t count, Read read) {
        const auto channel = [&](int which) {
            return float(sum_of_limbs([&](int index) { return read(index, which); }) /
                         max(count, 1U));
        };
        return {channel(0), channel(1), channel(2)};
    }
};

}  // namespace rekindle
