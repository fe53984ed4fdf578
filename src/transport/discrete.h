// Choosing among weighted items, in integers so that the probabilities are exact.
#pragma once

#include "core/math.h"

namespace rekindle {

struct Choice {
    uint32_t index;
    float probability;
    float remainder;  ///< where the number fell within the item: uniform in [0, 1) again
};

/// Item i owns the numbers from starts[i] up to starts[i + 1], out of 2^31. The search keeps their
/// order, and with it the sampler's strata.
struct DiscreteView {
    static constexpr uint32_t total = 1U << 31;

    const uint32_t* starts;  ///< count + 1 entries
    const uint32_t* guide;  ///< count + 1 entries: the owner of the first number of each equal part
    uint32_t count;

    RK_INLINE float probability(uint32_t index) const {
        return float(starts[index + 1] - starts[index]) * 0x1p-31F;
    }

    /// The item that owns a number.
    struct Item {
        uint32_t index;
        uint32_t numbers;  ///< how many it owns
        uint32_t before;   ///< how many of them come before that one

        RK_INLINE Choice choice() const {
            const auto width = float(numbers);
            const float remainder = divide(float(before) + 0.5F, width);
            return {index, width * 0x1p-31F, min(remainder, below_one)};
        }
    };

    /// `random` is uniform over all 32 bits.
    RK_INLINE Choice choose(uint32_t random) const { return find(random).choice(); }

    /// The search alone, which a CPU cannot do in vectors.
    RK_INLINE Item find(uint32_t random) const {
        const uint32_t number = random >> 1;
        const auto part = uint32_t(uint64_t(number) * count >> 31);
        uint32_t low = guide[part];
        uint32_t high = guide[part + 1];
        while (low < high) {
            const uint32_t middle = (low + high + 1) / 2;
            if (starts[middle] <= number) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return {low, starts[low + 1] - starts[low], number - starts[low]};
    }

    /// One of several tables of this size that lie end to end.
    RK_INLINE DiscreteView row(uint32_t index) const {
        const size_t offset = size_t(index) * (count + 1);
        return {starts + offset, guide + offset, count};
    }
};

}  // namespace rekindle
