// How persistent warps keep track of their paths.
#pragma once

#include "core/math.h"
#include "device/warp.h"

namespace rekindle {

/// A slot of the block's pool, and what is still to be done for its path.
struct Ticket {
    static constexpr int flags_shift = 16;

    enum : uint32_t {
        SlotBits = (1 << flags_shift) - 1,
        HasPath = 1 << 16,    ///< the slot is not empty
        HasRay = 1 << 17,     ///< the path goes on
        HasShadow = 1 << 18,  ///< its shadow ray is still to be traced
        IsLit = 1 << 19,      ///< light came along that ray, and is still to be added
        InLayers = 1 << 20,   ///< that ray met a clear surface, and now takes its hits in turn
        RayInMedium = 1 << 21,
        ShadowInMedium = 1 << 22,
        Underway = 1 << 23,  ///< the pool holds how far a ray has come through its medium

        // The stage that it waits for, when it is in no lane.
        ToTrack = 1 << 24,
        ToPass = 1 << 25,
        ToShade = 1 << 26,
        ToRegenerate = 1 << 27,
        StageBits = ToTrack | ToPass | ToShade | ToRegenerate,

        Claim = 1 << 28,  ///< no path yet: the slot's bits are a place in the list of ready ones
    };

    uint32_t bits;

    RK_INLINE uint32_t slot() const { return bits & SlotBits; }
    RK_INLINE bool is(uint32_t any_of) const { return (bits & any_of) != 0; }
};

/// The lanes whose ticket has any of these flags.
template <class Warp>
RK_INLINE LaneMask lanes_with(Warp& warp, const PerLane<Warp, Ticket>& ticket, uint32_t any_of) {
    return warp.ballot([&](Lane lane) { return ticket[lane].is(any_of); });
}

}  // namespace rekindle
