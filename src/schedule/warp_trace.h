#pragma once

#include "schedule/tally.h"
#include "transport/traversal.h"

namespace rekindle {

/// The lanes take BVH steps together for as long as more than `few` of them are still traversing.
template <Features F, class Warp, class Stack>
RK_INLINE void step_together(Warp& warp, const BvhView& bvh, PerLane<Warp, Traversal>& traversal,
                             Stack stack, int few, Tally& tally) {
    for (;;) {
        const LaneMask busy = warp.ballot([&](Lane lane) { return !traversal[lane].finished(); });
        if (busy.count() <= few) return;
        tally.bvh_step(busy);
        for (const Lane lane : warp) {
            auto&& own = stack(lane);
            if (!traversal[lane].finished()) traversal[lane].template step<F>(bvh, own);
        }
    }
}

/// Traces a ray for each of the given lanes. All wait for the longest.
template <Features F, class Warp, class RayOf>
RK_INLINE PerLane<Warp, Hit> trace_together(Warp& warp, const BvhView& bvh, LaneMask lanes,
                                            Query query, RayOf ray_of, Tally& tally) {
    PerLane<Warp, Traversal> traversal{};
    PerLane<Warp, LocalStack> stack;
    for (const Lane lane : warp) {
        if (!lanes.has(lane)) continue;
        traversal[lane].begin(ray_of(lane), query);
        traversal[lane].prepare();
    }
    step_together<F>(
        warp, bvh, traversal, [&](Lane lane) -> LocalStack& { return stack[lane]; }, 0, tally);
    if (query == Query::AnyHit) {
        tally.shadow_rays(lanes.count());
    } else {
        tally.closest_rays(lanes.count());
    }

    PerLane<Warp, Hit> hits;
    for (const Lane lane : warp) hits[lane] = traversal[lane].hit();
    return hits;
}

}  // namespace rekindle
