// Sums of floats that are exact, so the order of the additions cannot matter.
//
// A sum is a fixed-point number in four 64-bit limbs, whose units are 2^-64, 2^-32, 1 and 2^32. No
// carries pass between them: a term adds less than 2^40 to a limb, which leaves room for 2^24
// terms.
#pragma once

#include "core/math.h"

namespace rekindle {

inline constexpr int sum_limbs = 4;
inline constexpr uint32_t max_sum_terms = 1U << 24;

/// Whether a sum can take this value: it is not negative, not NaN, and below 2^64.
RK_INLINE bool is_summable(float value) { return value >= 0 && value < 0x1p64F; }

/// Calls add(limb, amount) for the one or two limbs that a summable value reaches. Its bits below
/// 2^-64 are dropped.
template <class Add>
RK_INLINE void add_to_limbs(float value, Add add) {
    const uint32_t bits = float_bits(abs(value));
    uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
    int position = int(bits >> 23) - 150 + 64;  // of the mantissa's lowest bit
    if (position <= -24) return;
    if (position < 0) {
        mantissa >>= -position;
        position = 0;
    }
    const int limb = position / 32;
    const uint64_t amount = mantissa << position % 32;
    if (position % 32 <= 16) {
        add(limb, amount);
    } else {
        add(limb, amount & 0xffffffffU);
        add(limb + 1, amount >> 32);
    }
}

/// The value of a sum, given a function that reads a limb.
template <class Read>
RK_INLINE double sum_of_limbs(Read read) {
    double total = 0;
    for (int limb = 0; limb < sum_limbs; ++limb) total = total * 0x1p-32 + double(read(limb));
    return total * 0x1p32;
}

}  // namespace rekindle
