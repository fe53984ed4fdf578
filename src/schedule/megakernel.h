#pragma once

#include "schedule/trace_task.h"
#include "schedule/warp_trace.h"

namespace rekindle {

/// A thread for each path, which stays in registers from start to finish. The lanes of paths that
/// have ended idle until the warp's last one ends; then the warp claims 32 more.
template <Features F>
struct MegakernelVariant {
    static constexpr const char* name = "megakernel";
    using OnCpu = MegakernelVariant<cpu_variant<F>>;
    static constexpr int warps_per_processor = 32;

    using Shared = Tally;

    TraceTask task;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, Tally& tally) const {
        count(warp, [&] { tally = {}; });
        PerLane<Warp, Path> path;
        uint32_t step = 0;
        for (;;) {
            const uint64_t first = task.queue.claim(warp, first_lanes(warp_size));
            LaneMask live = warp.ballot([&](Lane lane) { return first + lane < task.queue.end; });
            if (!live.any()) break;
            count(warp, [&] {
                if (first + warp.count() * warp_size >= task.queue.end) {
                    tally.start_draining(task.counters, warp.index());
                }
                if (tally.nearly_full()) tally.flush(task.counters, warp.index());
            });
            const LaneMask claimed = live;
            for (const Lane lane : warp.only(claimed)) path[lane] = task.start(first + lane);

            while (live.any()) {
                task.counters.record<F>(warp, step++, live,
                                        [&](Lane lane) { return path[lane].depth + 1; });
                live = advance(warp, live, path, tally);
            }
            for (const Lane lane : warp.only(claimed)) task.finish(path[lane]);
        }
        count(warp, [&] { tally.flush(task.counters, warp.index()); });
    }

private:
    /// One path step. Returns the lanes whose paths go on.
    template <class Warp>
    RK_INLINE LaneMask advance(Warp& warp, LaneMask live, PerLane<Warp, Path>& path,
                               Tally& tally) const {
        const auto hit = trace_together<F>(warp, task, live, Query::ClosestHit,
                                           [&](Lane lane) { return path[lane].ray; });

        task.counters.record_shading<F>(warp, live);
        PerLane<Warp, ShadowRay> shadow;
        PerLane<Warp, Bounce> bounce{};
        for (const Lane lane : warp.only(live)) {
            const Hit met = cross_medium<F>(task.scene, task.estimator, hit[lane], path[lane]);
            bounce[lane] = task.shade<F>(met, path[lane], shadow[lane]);
        }
        const LaneMask cut_off = warp.ballot([&](Lane lane) { return bounce[lane].cut_off; });
        const LaneMask survivors = warp.ballot([&](Lane lane) { return bounce[lane].goes_on; });
        const LaneMask shadows = warp.ballot([&](Lane lane) { return bounce[lane].has_shadow; });
        count(warp, [&] {
            tally.add_path_step(live);
            tally.closest_rays += live.count();
            tally.shadow_rays += shadows.count();
            tally.cut_off += cut_off.count();
        });

        const LaneMask lit = trace_shadows<F>(
            warp, task, shadows, Query::AnyHit, [&](Lane lane) { return shadow[lane].ray; },
            [&](Lane lane, Hit next) { return follow_shadow<F>(task.scene, next, shadow[lane]); });
        for (const Lane lane : warp.only(lit)) path[lane].radiance += shadow[lane].radiance;
        return survivors;
    }
};

template <Features F>
using Megakernel = MegakernelVariant<baseline_variant<F>>;

}  // namespace rekindle
