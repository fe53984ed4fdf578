#pragma once

#include "core/math.h"
#include "device/atomic.h"
#include "device/warp.h"

namespace rekindle {

/// A warp looks through each block of flags, and stops at the first that is set.
struct ListActiveBlocks {
    static constexpr const char* name = "active blocks";

    const uint32_t* flags;
    uint32_t size;
    uint32_t block_size;
    uint32_t* list;
    uint32_t* count;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const uint64_t start = uint64_t(warp.index()) * block_size;
        const auto end = min<uint64_t>(start + block_size, size);
        for (uint64_t first = start; first < end; first += warp_size) {
            const LaneMask set = warp.ballot(
                [&](Lane lane) { return first + lane < end && flags[first + lane] != 0; });
            if (!set.any()) continue;
            warp.once([&] { list[atomic_add(count, 1U)] = warp.index(); });
            return;
        }
    }
};

}  // namespace rekindle
