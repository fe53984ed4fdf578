// Counting lanes inside kernels. A warp keeps its own tally and adds it to the totals seldom.
#pragma once

#include "core/math.h"
#include "device/atomic.h"
#include "device/warp.h"
#include "rekindle/statistics.h"
#include "schedule/variants.h"

namespace rekindle {

#ifdef REKINDLE_NO_COUNTERS  // only to measure what counting costs
inline constexpr bool counting = false;
#else
inline constexpr bool counting = true;
#endif

/// Warps share these by turns, so that their atomics do not queue for one cache line.
struct alignas(128) CounterShard {
    LaneCounts steady;  ///< path steps while samples remained
    LaneCounts drain;   ///< path steps after the last sample was claimed
    uint64_t bvh_steps;
    uint64_t bvh_active;
    uint64_t shading_steps;
    uint64_t closest_rays;
    uint64_t shadow_rays;
    uint64_t cut_off;
};

inline constexpr uint32_t counter_shards = 256;

struct CountersView {
    CounterShard* shards;
    /// The step-by-step trace, or null.
    LaneCounts* steps;
    uint32_t step_bins;
    uint32_t steps_per_bin;
    uint8_t* lane_map;  ///< [step][lane]: which segment of its path a lane traced, or zero if idle

    RK_INLINE bool traced() const { return steps != nullptr; }

    /// Whether a kernel of variant F records this run's steps.
    template <Features F>
    RK_INLINE bool records() const {
#ifdef __CUDA_ARCH__
        return has_any(F, feature::tracing) && traced();
#else
        return traced();  // see `cpu_variant`
#endif
    }

    /// Adds a warp's BVH steps to a traced run, given how many each lane took.
    template <Features F, class Warp>
    RK_INLINE void record_traversal(Warp& warp, const PerLane<Warp, uint32_t>& taken) const {
        if (!records<F>()) return;
        const uint64_t active = warp.sum([&](Lane lane) { return taken[lane]; });
        uint32_t longest = 0;
        while (warp.ballot([&](Lane lane) { return taken[lane] > longest; }).any()) ++longest;
        warp.once([&] {
            CounterShard& shard = shards[warp.index() % counter_shards];
            atomic_add(&shard.bvh_steps, uint64_t{longest});
            atomic_add(&shard.bvh_active, active);
        });
    }

    /// Adds a batch of hits that a warp shades together to a traced run.
    template <Features F, class Warp>
    RK_INLINE void record_shading(Warp& warp, LaneMask batch) const {
        if (!records<F>() || !batch.any()) return;
        warp.once(
            [&] { atomic_add(&shards[warp.index() % counter_shards].shading_steps, uint64_t{1}); });
    }

    /// Adds one step of one warp to the trace. `segment` is called for the active lanes.
    template <Features F, class Warp, class Segment>
    RK_INLINE void record(Warp& warp, uint32_t step, LaneMask active, Segment segment) const {
        if (!records<F>()) return;
        warp.once([&] {
            LaneCounts& bin = steps[min(step / steps_per_bin, step_bins - 1)];
            atomic_add(&bin.launched, uint64_t{warp_size});
            if (!active.any()) return;
            atomic_add(&bin.in_busy_warps, uint64_t{warp_size});
            atomic_add(&bin.active, uint64_t(active.count()));
        });
        if (step >= mapped_steps || warp.index() >= mapped_lanes / warp_size) return;
        for (const Lane lane : warp) {
            if (!active.has(lane)) continue;
            lane_map[step * mapped_lanes + warp.thread(lane)] = uint8_t(min(segment(lane), 255U));
        }
    }
};

/// One warp's counts since its last `flush`. Value-initialize it, and touch it only in `count`.
struct alignas(16) Tally {
    uint32_t steps;
    uint32_t active;
    uint32_t empty_steps;
    uint32_t closest_rays;
    uint32_t shadow_rays;
    uint32_t cut_off;
    bool draining;  ///< whether the steps are those after the last sample was claimed

    /// Steps in which some lane was active, and the sum of those lanes.
    RK_INLINE void add_busy_steps(uint32_t count, uint32_t active_lanes) {
        steps += count;
        active += active_lanes;
    }

    RK_INLINE void add_path_step(LaneMask lanes) {
        add_busy_steps(1, lanes.count());
        if (!lanes.any()) ++empty_steps;
    }

    /// A long-running warp must flush when this holds, or its counts would overflow.
    RK_INLINE bool nearly_full() const { return steps >> 26 != 0; }

    /// Moves the counts to the totals.
    RK_INLINE void flush(const CountersView& counters, uint32_t warp) {
        const auto add_to = [](uint64_t& counter, uint64_t amount) {
            if (amount != 0) atomic_add(&counter, amount);
        };
        CounterShard& shard = counters.shards[warp % counter_shards];
        LaneCounts& lanes = draining ? shard.drain : shard.steady;
        add_to(lanes.launched, uint64_t{steps} * warp_size);
        add_to(lanes.in_busy_warps, uint64_t{steps - empty_steps} * warp_size);
        add_to(lanes.active, active);

        add_to(shard.closest_rays, closest_rays);
        add_to(shard.shadow_rays, shadow_rays);
        add_to(shard.cut_off, cut_off);
        *this = {0, 0, 0, 0, 0, 0, draining};
    }

    RK_INLINE void start_draining(const CountersView& counters, uint32_t warp) {
        flush(counters, warp);
        draining = true;
    }
};

/// One lane keeps a warp's tally.
template <class Warp, class Update>
RK_INLINE void count(Warp& warp, Update update) {
    if constexpr (counting) warp.once(update);
}

}  // namespace rekindle
