// The warp level: reductions of `value_of(lane)` over 32 lanes, with no memory and no barrier.
// All lanes must call them, and all get the result.
#pragma once

#include <type_traits>

#include "device/warp.h"
#include "parallel/operations.h"

namespace rekindle {

/// A butterfly of five shuffles. The order is fixed, so both back ends give the same bits.
template <class Op, class Warp, class ValueOf>
RK_INLINE typename Op::Result warp_reduce(const Warp& warp, ValueOf value_of) {
    PerLane<Warp, typename Op::Result> values;
    for (const Lane lane : warp) values[lane] = value_of(lane);
    RK_UNROLL
    for (int half = warp_size / 2; half > 0; half /= 2) {
        const auto others = warp.shuffle(values, [&](Lane lane) { return lane ^ half; });
        for (const Lane lane : warp) values[lane] = Op::combine(values[lane], others[lane]);
    }
    return values[*warp.begin()];
}

/// The sum of integers of `Bits` bits: a ballot and a popcount for each bit.
template <int Bits, class Warp, class ValueOf>
RK_INLINE uint64_t ballot_sum(const Warp& warp, ValueOf value_of) {
    PerLane<Warp, uint32_t> values;
    for (const Lane lane : warp) values[lane] = uint32_t(value_of(lane));
    uint64_t sum = 0;
    for (int bit = 0; bit < Bits; ++bit) {
        const LaneMask set = warp.ballot([&](Lane lane) { return (values[lane] >> bit & 1) != 0; });
        sum += uint64_t(set.count()) << bit;
    }
    return sum;
}

/// The largest of floats that are not NaN, found a bit at a time: a ballot asks whether any lane
/// still reaches the answer with that bit set.
template <class Warp, class ValueOf>
RK_INLINE float ballot_max(const Warp& warp, ValueOf value_of) {
    constexpr uint32_t sign = 1U << 31;
    PerLane<Warp, uint32_t> keys;  // ordered like the floats
    for (const Lane lane : warp) {
        const uint32_t bits = float_bits(value_of(lane));
        keys[lane] = (bits & sign) != 0 ? ~bits : bits | sign;
    }
    uint32_t key = 0;
    for (uint32_t bit = sign; bit != 0; bit /= 2) {
        if (warp.ballot([&](Lane lane) { return keys[lane] >= (key | bit); }).any()) key |= bit;
    }
    return float_from_bits((key & sign) != 0 ? key ^ sign : ~key);
}

/// Whether ballots can compute the operation. They count bits, so they cannot add floats.
template <class Op>
inline constexpr bool reduces_by_ballot = !std::is_same_v<Op, op::Sum>;

template <class Op, class Warp, class ValueOf>
RK_INLINE typename Op::Result ballot_reduce(const Warp& warp, ValueOf value_of) {
    if constexpr (std::is_same_v<Op, op::Count>) {
        return ballot_sum<1>(warp, value_of);
    } else if constexpr (std::is_same_v<Op, op::IntegerSum>) {
        return ballot_sum<32>(warp, value_of);
    } else if constexpr (std::is_same_v<Op, op::Max>) {
        return ballot_max(warp, value_of);
    } else {
        static_assert(std::is_same_v<Op, op::Min>);
        return -ballot_max(warp, [&](Lane lane) { return -value_of(lane); });
    }
}

}  // namespace rekindle
