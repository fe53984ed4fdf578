// What the pilot's rays brought back, summed as integers so that the order cannot matter.
#pragma once

#include "core/math.h"
#include "device/atomic.h"
#include "transport/guide_cell.h"

namespace rekindle {

/// One for each bin, and one for the cell's shadow rays, whose light is 1 if they get through.
inline constexpr uint32_t sums_per_cell = guide_bins + 1;

/// For one bin of a cell, or one tile of the image. Light is a multiple of the image's brightness.
struct alignas(16) ReturnSums {
    static constexpr int count_shift = 42;
    static constexpr float count_unit = 4;  ///< so that a few samples can fade
    static constexpr float light_unit = 0x1p7F;
    static constexpr float square_unit = 0x1p12F;
    static constexpr float most_light = 0x1p13F;

    uint64_t count_and_light;
    uint64_t squares;

    /// `variance` is that of the part of `light` that was expected and not traced.
    RK_INLINE static ReturnSums of(float light, float variance) {
        light = clamp(light, 0.0F, most_light);
        const float squared = clamp(fma(light, light, variance), 0.0F, square(most_light));
        return {uint64_t(count_unit) << count_shift | uint32_t(fma(light, light_unit, 0.5F)),
                uint64_t(fma(squared, square_unit, 0.5F))};
    }

    RK_INLINE void add(ReturnSums more) {
        accumulate(&count_and_light, more.count_and_light);
        if (more.squares != 0) accumulate(&squares, more.squares);
    }

    RK_INLINE float count() const { return float(count_and_light >> count_shift) / count_unit; }
    RK_INLINE float light() const { return float(light_bits()) / light_unit; }
    RK_INLINE float squared_light() const { return float(squares) / square_unit; }

    /// The same means, with the share `kept` of their weight. It also leaves the count room to
    /// grow.
    RK_INLINE ReturnSums faded(float kept) const {
        const auto before = float(count_and_light >> count_shift);
        if (before == 0) return {};
        const float after = min(floor(fma(before, kept, 0.5F)), 0x1p20F);
        const float scale = divide(after, before);
        return {uint64_t(after) << count_shift | uint64_t(float(light_bits()) * scale),
                uint64_t(min(float(squares) * scale, 0x1p62F))};
    }

private:
    RK_INLINE uint64_t light_bits() const {
        return count_and_light & ((uint64_t{1} << count_shift) - 1);
    }
};

}  // namespace rekindle
