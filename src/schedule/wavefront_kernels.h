// The wavefront: a kernel for each stage, over a pool of paths, with a thread for each slot.
#pragma once

#include "schedule/path_pool.h"
#include "schedule/trace_task.h"
#include "schedule/warp_trace.h"

namespace rekindle {

/// A slot's state. Between steps it is `alive` or zero, so the states can be counted as flags.
namespace slot_state {
inline constexpr uint32_t alive = 1;
inline constexpr uint32_t has_shadow = 2;
inline constexpr uint32_t ended = 4;  ///< but its light is not yet on the film

/// Whether a slot that has been shaded has light that is still to be added, to its path or the
/// film.
RK_INLINE bool is_unsettled(uint32_t state) { return (state & (has_shadow | ended)) != 0; }
}  // namespace slot_state

/// Whether a path may go through a hole or a pane.
RK_INLINE bool has_openings(Features features) {
    return has_any(features, feature::clear_surfaces | feature::rare_maps);
}

struct Wavefront {
    TraceTask task;
    PoolView pool;
    uint32_t* states;
    uint32_t slots;  ///< those that this batch uses
    /// If not null, thread i has slot packed[i], and there are *packed_count threads.
    const uint32_t* packed;
    const uint32_t* packed_count;
    uint32_t step;
    /// The slots whose shadow rays have met a clear surface in this step, in no order.
    uint32_t* unsettled = nullptr;
    uint32_t* unsettled_count = nullptr;

    RK_INLINE uint32_t threads() const { return packed != nullptr ? *packed_count : slots; }

    /// Whether `Path::passed` may be other than zero. Elsewhere it is not worth its traffic.
    template <Features F>
    RK_INLINE bool passes_surfaces() const {
        return has_openings(F & task.scene.features);
    }

    /// Finds the lanes' slots and their states. Lanes past the end get the state zero.
    template <class Warp>
    RK_INLINE void locate(Warp& warp, PerLane<Warp, uint32_t>& slot,
                          PerLane<Warp, uint32_t>& state) const {
        for (const Lane lane : warp) {
            slot[lane] = warp.thread(lane);
            state[lane] = 0;
            if (slot[lane] >= threads()) continue;
            if (packed != nullptr) slot[lane] = packed[slot[lane]];
            state[lane] = states[slot[lane]];
        }
    }

    /// Ends a slot's step, once it is known whether its shadow ray's light arrives. Only then may
    /// an ended path go to the film and free its slot.
    RK_INLINE void settle(uint32_t slot, uint32_t state, bool lit) const {
        Path path = pool.path(slot);
        if (lit) {
            path.radiance += pool.shadow_radiance(slot);
            pool.store_radiance(slot, path);
        }
        if ((state & slot_state::ended) != 0) task.finish(path);
        states[slot] = state & slot_state::alive;
    }
};

/// Gives every dead slot a new path: a ballot, one atomic for the warp, and a prefix count.
struct RegenerateKernel : Wavefront {
    static constexpr const char* name = "regenerate";

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const LaneMask dead = warp.ballot(
            [&](Lane lane) { return warp.thread(lane) < slots && states[warp.thread(lane)] == 0; });
        if (!dead.any()) return;
        const uint64_t first = task.queue.claim(warp, dead);
        for (const Lane lane : warp.only(dead)) {
            const uint64_t id = first + dead.count_before(lane);
            if (id >= task.queue.end) continue;
            const Path path = task.start(id);
            pool.store(warp.thread(lane), path);
            if (uses_media<feature::all>(task.scene))
                pool.store_media(warp.thread(lane), path, vacuum);
            if (passes_surfaces<feature::all>())
                pool.store_passed<feature::all>(warp.thread(lane), 0);
            states[warp.thread(lane)] = slot_state::alive;
        }
    }
};

/// Finds the live paths' hits, and counts the step's lanes.
template <Features F>
struct IntersectVariant : Wavefront {
    static constexpr const char* name = "intersect";
    using OnCpu = IntersectVariant<(cpu_variant<F> & ~feature::any_shading)>;
    static constexpr int warps_per_processor = 32;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        if (warp.thread(0) >= threads()) return;
        PerLane<Warp, uint32_t> slot, state;
        locate(warp, slot, state);
        const LaneMask live = warp.ballot([&](Lane lane) { return state[lane] != 0; });

        task.counters.record<F>(warp, step, live,
                                [&](Lane lane) { return pool.path(slot[lane]).depth + 1; });
        task.counters.record_shading<F>(warp, live);
        const auto hit = trace_together<F>(warp, task, live, Query::ClosestHit,
                                           [&](Lane lane) { return pool.ray(slot[lane]); });
        for (const Lane lane : warp.only(live)) pool.store_hit<F>(slot[lane], hit[lane]);
        count(warp, [&] {
            Tally tally{};
            tally.closest_rays = live.count();
            tally.draining = *task.queue.next >= task.queue.end;
            tally.add_path_step(live);
            tally.flush(task.counters, warp.index());
        });
    }
};

template <Features F>
struct ShadeVariant : Wavefront {
    static constexpr const char* name = "shade";
    using OnCpu = ShadeVariant<cpu_variant<F>>;
    static constexpr int warps_per_processor = F == feature::none ? 24 : 16;
    static constexpr int warps_per_block = 8;  ///< they start together, and share fetched code

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        PerLane<Warp, uint32_t> slot, state;
        locate(warp, slot, state);
        PerLane<Warp, Bounce> bounce{};
        for (const Lane lane : warp) {
            if (state[lane] == 0) continue;
            Path path = pool.path(slot[lane]);
            if (passes_surfaces<F>()) path.passed = pool.passed<F>(slot[lane]);
            ShadowRay shadow{};
            if (uses_media<F>(task.scene)) pool.load_media(slot[lane], path);
            const Hit met =
                cross_medium<F>(task.scene, task.estimator, pool.hit<F>(slot[lane]), path);
            bounce[lane] = task.shade<F>(met, path, shadow);
            pool.store(slot[lane], path);
            if (uses_media<F>(task.scene)) pool.store_media(slot[lane], path, shadow.medium);
            if (bounce[lane].has_shadow) pool.store(slot[lane], shadow);
            if (passes_surfaces<F>()) pool.store_passed<F>(slot[lane], path.passed);
            states[slot[lane]] = (bounce[lane].goes_on ? slot_state::alive : slot_state::ended) |
                                 (bounce[lane].has_shadow ? slot_state::has_shadow : 0);
        }
        const LaneMask shadows = warp.ballot([&](Lane lane) { return bounce[lane].has_shadow; });
        const LaneMask cut_off = warp.ballot([&](Lane lane) { return bounce[lane].cut_off; });
        count(warp, [&] {
            Tally tally{};
            tally.shadow_rays = shadows.count();
            tally.cut_off = cut_off.count();
            tally.flush(task.counters, warp.index());
        });
    }
};

/// Asks each shadow ray for any hit, and settles all but those that have met a clear surface.
template <Features F>
struct ConnectVariant : Wavefront {
    static constexpr const char* name = "connect";
    using OnCpu = ConnectVariant<(cpu_variant<F> & ~feature::any_shading)>;
    static constexpr int warps_per_processor = 32;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        PerLane<Warp, uint32_t> slot, state;
        locate(warp, slot, state);
        const LaneMask shadows =
            warp.ballot([&](Lane lane) { return (state[lane] & slot_state::has_shadow) != 0; });

        const auto blocker = trace_together<F>(warp, task, shadows, Query::AnyHit, [&](Lane lane) {
            return pool.ray(slot[lane], Query::AnyHit);
        });
        const LaneMask behind_clear = warp.ballot([&](Lane lane) {
            const auto not_yet = [] { return false; };  // only a closest hit is followed
            return shadows.has(lane) &&
                   shadow_fate<feature::clear_surfaces>(task.scene, blocker[lane], Query::AnyHit,
                                                        not_yet) == ShadowFate::TracedAgain;
        });
        for (const Lane lane : warp) {
            if (!slot_state::is_unsettled(state[lane]) || behind_clear.has(lane)) continue;
            settle(slot[lane], state[lane], shadows.has(lane) && !blocker[lane].found());
        }
        if (!behind_clear.any()) return;
        const uint32_t first =
            warp.once([&] { return atomic_add(unsettled_count, uint32_t(behind_clear.count())); });
        for (const Lane lane : warp.only(behind_clear))
            unsettled[first + behind_clear.count_before(lane)] = slot[lane];
    }
};

/// Follows the unsettled shadow rays through their surfaces, packed into full warps: they are few,
/// but dear. In a scene with media it has all shadow rays, from the start.
template <Features F>
struct FollowVariant : Wavefront {
    static constexpr const char* name = "connect";  ///< reports count the two as one stage
    using OnCpu = FollowVariant<(cpu_variant<F> & (~feature::any_shading | F))>;
    static constexpr int warps_per_processor = 32;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        if (warp.thread(0) >= threads()) return;
        PerLane<Warp, uint32_t> slot, state;
        locate(warp, slot, state);
        const LaneMask shadows =
            warp.ballot([&](Lane lane) { return (state[lane] & slot_state::has_shadow) != 0; });

        const auto pass = [&](Lane lane, Hit next) {
            ShadowRay shadow = pool.shadow(slot[lane]);
            if (uses_media<F>(task.scene)) shadow.medium = pool.shadow_medium(slot[lane]);
            const bool lit = follow_shadow<F | feature::usual_shading>(task.scene, next, shadow);
            pool.update(slot[lane], shadow);
            if (uses_media<F>(task.scene)) pool.store_shadow_medium(slot[lane], shadow.medium);
            return lit;
        };
        const LaneMask lit = trace_shadows<F>(
            warp, task, shadows, uses_media<F>(task.scene) ? Query::AnyHit : Query::ClosestHit,
            [&](Lane lane) { return pool.ray(slot[lane], Query::AnyHit); }, pass);
        for (const Lane lane : warp) {
            if (slot_state::is_unsettled(state[lane]))
                settle(slot[lane], state[lane], lit.has(lane));
        }
    }
};

// Kernels that only trace rays are compiled for each traversal, and the one that shades for each
// shading.
template <Features F>
using IntersectKernel = IntersectVariant<traversal_variant<F>>;
template <Features F>
using ShadeKernel = ShadeVariant<baseline_variant<(F & ~feature::tracing)>>;
template <Features F>
using ConnectKernel = ConnectVariant<traversal_variant<F>>;
template <Features F>
using FollowKernel = FollowVariant<shadow_variant<F>>;

}  // namespace rekindle
