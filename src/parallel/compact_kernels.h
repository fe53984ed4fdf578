// Compaction is count, scan, pack. An inclusive scan of the counts tells each item, or each warp,
// where its survivors end.
#pragma once

#include "device/warp.h"
#include "parallel/compaction.h"

namespace rekindle {

struct CountItems : Compaction {
    static constexpr const char* name = "compact (count items)";

    uint32_t* counts;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t position = warp.thread(lane);
            if (position < max_size) counts[position] = keeps(position) ? 1 : 0;
        }
    }
};

struct PackItems : Compaction {
    static constexpr const char* name = "compact (pack items)";

    const uint32_t* ends;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t position = warp.thread(lane);
            if (keeps(position)) indices_out[ends[position] - 1] = indices_in[position];
            if (position == max_size - 1) *size_out = ends[position];
        }
    }
};

struct CountWarps : Compaction {
    static constexpr const char* name = "compact (count warps)";

    uint32_t* counts;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const LaneMask kept = warp.ballot([&](Lane lane) { return keeps(warp.thread(lane)); });
        warp.once([&] { counts[warp.index()] = kept.count(); });
    }
};

struct PackWarps : Compaction {
    static constexpr const char* name = "compact (pack warps)";

    const uint32_t* ends;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const LaneMask kept = warp.ballot([&](Lane lane) { return keeps(warp.thread(lane)); });
        const uint32_t end = ends[warp.index()];
        const uint32_t start = end - kept.count();
        for (const Lane lane : warp) {
            if (!kept.has(lane)) continue;
            indices_out[start + kept.count_before(lane)] = indices_in[warp.thread(lane)];
        }
        if (warp.index() + 1 == warp.count()) warp.once([&] { *size_out = end; });
    }
};

}  // namespace rekindle
