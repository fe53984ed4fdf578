// Traversal by a whole warp, in lockstep.
#pragma once

#include "schedule/trace_task.h"

namespace rekindle {

/// A traversal stack whose first levels, which most rays never leave, are in shared memory.
template <class Memory, int Levels>
struct ShortStack {
    NodeGroup* column;  ///< `Levels` entries, a warp's width apart
    Memory* rest;

    RK_INLINE void store(int level, NodeGroup group) const {
        if (level < Levels) {
            column[level * warp_size] = group;
        } else {
            rest->store(level, group);
        }
    }

    RK_INLINE NodeGroup load(int level) const {
        if (level < Levels) return column[level * warp_size];
        return rest->load(level);
    }

    RK_INLINE TwoLevelTraversal::Outer& outer() const { return rest->outer(); }
};

/// A step tests primitives again while this many lanes have more. A visit to a node costs as much
/// as three tests, and those lanes would sit it out.
inline constexpr int lanes_for_another_test = 10;

/// The lanes take BVH steps together for as long as more than `few` of them are still traversing.
/// `stack_of(lane)` gives a lane's stack.
template <Features F, class Warp, class Task, class StackOf>
RK_INLINE void step_together(Warp& warp, const Task& task,
                             PerLane<Warp, TraversalFor<F>>& traversal, StackOf stack_of, int few) {
    const auto has_primitives = [&](Lane lane) { return traversal[lane].has_primitives(); };
    PerLane<Warp, uint32_t> taken{};
    for (;;) {
        const LaneMask busy = warp.ballot([&](Lane lane) { return !traversal[lane].finished(); });
        if (busy.count() <= few) break;
        if (task.counters.template records<F>()) {
            for (const Lane lane : warp) taken[lane] += traversal[lane].finished() ? 0 : 1;
        }

        for (const Lane lane : warp.where([&](Lane l) { return traversal[l].wants_node(); })) {
            auto&& stack = stack_of(lane);
            traversal[lane].visit_node(task.scene.bvh, stack);
        }
        RK_NO_UNROLL
        do {
            for (const Lane lane : warp.where(has_primitives)) {
                auto&& stack = stack_of(lane);
                traversal[lane].template test_primitive<F>(task.scene.bvh, stack);
            }
        } while (warp.ballot(has_primitives).count() >= lanes_for_another_test);
    }
    task.counters.template record_traversal<F>(warp, taken);
}

/// Traces a ray for each of the given lanes. All wait for the longest.
template <Features F, class Warp, class RayOf>
RK_INLINE PerLane<Warp, Hit> trace_together(Warp& warp, const TraceTask& task, LaneMask lanes,
                                            Query query, RayOf ray_of) {
    PerLane<Warp, TraversalFor<F>> traversal{};
    PerLane<Warp, TraversalMemory<F>> stack;
    for (const Lane lane : warp.only(lanes)) traversal[lane].begin(ray_of(lane), query);
    const auto stack_of = [&](Lane lane) -> TraversalMemory<F>& { return stack[lane]; };
    step_together<F>(warp, task, traversal, stack_of, 0);

    PerLane<Warp, Hit> hits;
    for (const Lane lane : warp) hits[lane] = traversal[lane].hit();
    return hits;
}

/// Traces a shadow ray for each of the given lanes, and returns those whose light arrives.
/// `query` is `AnyHit`, unless they are known to meet a clear surface. `pass(lane, hit)` must do
/// what `follow_shadow` does to the ray that `ray_of(lane)` gives.
template <Features F, class Warp, class RayOf, class Pass>
RK_INLINE LaneMask trace_shadows(Warp& warp, const TraceTask& task, LaneMask lanes, Query query,
                                 RayOf ray_of, Pass pass) {
    LaneMask lit{};
    do {
        const auto blocker = trace_together<F>(warp, task, lanes, query, ray_of);
        PerLane<Warp, ShadowFate> fate;
        for (const Lane lane : warp) {
            const auto follow = [&] { return pass(lane, blocker[lane]); };
            fate[lane] = lanes.has(lane) ? shadow_fate<F>(task.scene, blocker[lane], query, follow)
                                         : ShadowFate::Blocked;
        }
        lit = lit | warp.ballot([&](Lane lane) { return fate[lane] == ShadowFate::Lit; });
        if constexpr (!has_any(F, feature::clear_surfaces)) break;
        lanes = warp.ballot([&](Lane lane) { return fate[lane] == ShadowFate::TracedAgain; });
        query = Query::ClosestHit;
    } while (lanes.any());
    return lit;
}

}  // namespace rekindle
