// How a persistent warp keeps track of its paths.
#pragma once

#include "core/math.h"
#include "device/warp.h"

namespace rekindle {

/// A slot of the warp's pool, and what is still to be done for its path.
struct Ticket {
    enum : uint16_t {
        SlotBits = 0xff,
        HasPath = 1 << 8,     ///< the slot is not empty
        HasRay = 1 << 9,      ///< the path goes on
        HasShadow = 1 << 10,  ///< its shadow ray is still to be traced
        IsLit = 1 << 11,      ///< light came along that ray, and is still to be added
        InLayers = 1 << 12,   ///< that ray met a clear surface, and now takes its hits in turn
        RayInMedium = 1 << 13,
        ShadowInMedium = 1 << 14,
        Underway = 1 << 15,  ///< the pool holds how far a ray has come through its medium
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

/// A stack in shared memory. The lanes of a ballot push or pop together, each at its prefix count.
struct TicketList {
    uint16_t* tickets;
    int size;

    template <class Warp>
    RK_INLINE void push(Warp& warp, LaneMask lanes, const PerLane<Warp, Ticket>& ticket) {
        for (const Lane lane : warp.only(lanes)) {
            tickets[size + lanes.count_before(lane)] = uint16_t(ticket[lane].bits);
        }
        size += lanes.count();
    }

    /// Lanes that come too late get an empty ticket. Returns how many were served.
    template <class Warp>
    RK_INLINE int pop(Warp& warp, LaneMask lanes, PerLane<Warp, Ticket>& ticket) {
        const int served = min(lanes.count(), size);
        size -= served;
        warp.sync();
        for (const Lane lane : warp.only(lanes)) {
            const int place = lanes.count_before(lane);
            ticket[lane] = {place < served ? tickets[size + place] : 0U};
        }
        warp.sync();
        return served;
    }
};

}  // namespace rekindle
