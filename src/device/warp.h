// Kernels are warp programs: functions of a `Warp` of 32 lanes, written once for both back ends.
//
//     PerLane<Warp, float> value;                             // a variable in each lane
//     for (Lane lane : warp) value[lane] = input[warp.thread(lane)];
//     const LaneMask positive = warp.ballot([&](Lane lane) { return value[lane] > 0; });
//
// On the GPU a thread runs the program for its own lane, so that loop has one turn and `PerLane`
// is a register. On the CPU one thread runs all 32 turns. Code outside a lane loop is uniform: it
// must compute the same values in every lane. Collectives may be called only there.
//
//     warp.index(), warp.count()   this warp's number, and how many were launched
//     warp.in_block()              its number within its block
//     warp.block_size()            the warps of that block; on the CPU, each warp is alone
//     warp.thread(lane)            32 × index + lane
//     warp.only(mask)              the lanes of a mask, for a lane loop
//     warp.where(predicate)        likewise, the lanes for which predicate(lane) holds
//     warp.ballot(predicate)       the mask of the lanes for which predicate(lane) holds
//     warp.sum(function)           the sum of function(lane), in the same order on both back ends
//     warp.shuffle(values, from)   in each lane, the value of lane from(lane)
//     warp.once(function)          calls function() in one lane, and gives its result to all
//     warp.once_in_block(function) calls it in one lane of the whole block
//     warp.sync()                  makes the lanes' writes to memory visible to each other
//     warp.meet(vote)              waits for the block's other warps, and returns whether any
//                                  lane voted true
#pragma once

#include "core/portable.h"

namespace rekindle {

inline constexpr int warp_size = 32;

using Lane = int;

/// A set of lanes, as a ballot returns it.
struct LaneMask {
    uint32_t bits;

    RK_INLINE bool any() const { return bits != 0; }
    RK_INLINE bool has(Lane lane) const { return (bits >> lane & 1) != 0; }
    RK_INLINE int count() const { return popcount(bits); }
    /// The prefix count: how many lanes of the set come before this one.
    RK_INLINE int count_before(Lane lane) const { return popcount(bits & ((1U << lane) - 1)); }

    RK_INLINE LaneMask operator&(LaneMask other) const { return {bits & other.bits}; }
    RK_INLINE LaneMask operator|(LaneMask other) const { return {bits | other.bits}; }
    RK_INLINE LaneMask without(LaneMask other) const { return {bits & ~other.bits}; }
};

/// Lanes 0 to count − 1.
RK_INLINE LaneMask first_lanes(int count) { return {uint32_t((uint64_t{1} << count) - 1)}; }

/// One `T` for each lane, indexed by `Lane`.
template <class Warp, class T>
using PerLane = typename Warp::template Variable<T>;

/// Steps through the lanes that this thread runs.
struct LaneIterator {
    Lane lane;

    RK_INLINE Lane operator*() const { return lane; }
    RK_INLINE void operator++() { ++lane; }
    RK_INLINE bool operator!=(LaneIterator end) const { return lane != end.lane; }
};

/// How many warps give each of `threads` items a lane.
RK_INLINE uint32_t warps_for(uint64_t threads) {
    return uint32_t((threads + warp_size - 1) / warp_size);
}

}  // namespace rekindle
