// The census counts how often paths visit each box of the grids. Where a box lands in its table
// depends on which thread came first, but the counts do not.
#pragma once

#include "device/atomic.h"
#include "device/warp.h"
#include "transport/guide_grid.h"

namespace rekindle {

/// Only this many vertices of a path are counted.
inline constexpr uint32_t census_depth = 6;

struct CensusEntry {
    uint64_t keys;  ///< a box's own key, above that of the box around it; zero for an empty entry
    uint32_t visits;
};

/// A hash table with room for every visit that can come.
struct CensusView {
    CensusEntry* entries;  ///< null if no census is being taken
    uint32_t mask;

    RK_INLINE void count(GridPoint point) const {
        RK_NO_UNROLL
        for (int level = 0; level < guide_levels; ++level) {
            const uint32_t key = point.key(level);
            const uint64_t keys = uint64_t{key} << 32 | point.key(level + 1);
            for (uint32_t place = key; keys != 0; ++place) {
                CensusEntry& entry = entries[place & mask];
                const uint64_t found = atomic_compare_and_swap(&entry.keys, 0, keys);
                if (found != 0 && found != keys) continue;
                atomic_add(&entry.visits, 1U);
                break;
            }
        }
    }
};

/// Lists the entries that have enough visits, in any order.
struct ListBusyBoxesKernel {
    static constexpr const char* name = "guide (census)";

    const CensusEntry* entries;
    uint32_t least_visits;
    CensusEntry* list;
    uint32_t* size;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const LaneMask busy = warp.ballot(
            [&](Lane lane) { return entries[warp.thread(lane)].visits >= least_visits; });
        if (!busy.any()) return;
        const uint32_t first = warp.once([&] { return atomic_add(size, uint32_t(busy.count())); });
        for (const Lane lane : warp.only(busy)) {
            list[first + busy.count_before(lane)] = entries[warp.thread(lane)];
        }
    }
};

}  // namespace rekindle
