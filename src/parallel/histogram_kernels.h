#pragma once

#include "core/math.h"
#include "device/atomic.h"
#include "device/block.h"
#include "parallel/histogram.h"

namespace rekindle {

struct Binning {
    const uint32_t* keys;
    uint32_t size;
    uint32_t bins;
    uint32_t* counts;

    /// Past the end there is a key that no bin counts.
    RK_INLINE uint32_t key(uint64_t index) const { return index < size ? keys[index] : bins; }
};

/// The counts must start at zero.
struct GlobalHistogram : Binning {
    static constexpr const char* name = "histogram (global atomics)";

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t bin = key(warp.thread(lane));
            if (bin < bins) atomic_add(counts + bin, 1U);
        }
    }
};

/// Resident blocks stride over the keys. The counts must start at zero.
struct LocalHistogram : Binning {
    static constexpr const char* name = "histogram (local bins)";
    static constexpr uint32_t keys_in_flight = 8;

    struct Shared {
        uint32_t counts[max_histogram_bins];
    };

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& local) const {
        for (const Thread thread : block) {
            for (uint32_t bin = thread; bin < bins; bin += block.size()) local.counts[bin] = 0;
        }
        block.sync();
        const uint64_t tile_size = uint64_t(block.size()) * keys_in_flight;
        for (uint64_t first = block.index() * tile_size; first < size;
             first += block.count() * tile_size) {
            for (const Thread thread : block) count_keys(block, local, first + thread);
        }
        block.sync();
        for (const Thread thread : block) {
            for (uint32_t bin = thread; bin < bins; bin += block.size()) {
                if (local.counts[bin] != 0) atomic_add(counts + bin, local.counts[bin]);
            }
        }
    }

    template <class Block>
    RK_INLINE void count_keys(const Block& block, Shared& local, uint64_t first) const {
        uint32_t loaded[keys_in_flight];
        RK_UNROLL
        for (uint32_t i = 0; i < keys_in_flight; ++i) {
            loaded[i] = key(first + uint64_t(i) * block.size());
        }
        RK_UNROLL
        for (const uint32_t bin : loaded) {
            if (bin < bins) block.add(&local.counts[bin], 1);
        }
    }
};

/// Gives all keys past the last bin one value, so that a radix sort needs only the low bits.
struct ClampKeys : Binning {
    static constexpr const char* name = "histogram (clamp)";

    uint32_t* clamped;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = warp.thread(lane);
            if (index < size) clamped[index] = min(keys[index], bins);
        }
    }
};

/// A thread for each bin finds both ends of its run in the sorted keys.
struct MeasureRuns : Binning {
    static constexpr const char* name = "histogram (runs)";

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t bin = warp.thread(lane);
            if (bin < bins) counts[bin] = keys_below(bin + 1) - keys_below(bin);
        }
    }

    RK_INLINE uint32_t keys_below(uint32_t bound) const {
        uint32_t low = 0;
        for (uint32_t high = size; low < high;) {
            const uint32_t middle = low + (high - low) / 2;
            if (keys[middle] < bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
};

}  // namespace rekindle
