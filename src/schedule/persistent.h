// Regeneration during traversal. Lanes idle at two levels: between paths, and while the longest ray
// of a step finishes. Resident warps attack both with the same ballot and prefix count.
//
// A warp owns more paths than it has lanes, and those not in a lane wait in one of three lists:
//
//        +--------------- regenerate <-- ended <--+
//        v                                        |
//      ready --> a lane traces its rays ----------+
//        ^                                        |
//        +------------------ shade <---- hit <----+
//
// The lanes take BVH steps together until few are left. The others then hand in their paths and
// take ready ones. Shading and regeneration wait until there is work for most of the 32 lanes.
// A shadow ray that meets a mask or a pane waits in `layers`, since passing it takes a material.
// A ray in a medium first waits in `misty`, to be tracked towards its hit.
#pragma once

#include "schedule/path_pool.h"
#include "schedule/tickets.h"
#include "schedule/trace_task.h"
#include "schedule/warp_trace.h"
#include "schedule/warp_tracking.h"

namespace rekindle {

inline constexpr int slots_per_warp = 96;

/// `Task` is a `TraceTask`, or the guide's pilot, which has the same members but no film.
template <Features F, class Task>
struct PersistentWarps {
    static constexpr const char* name = Task::persistent_name;
    using OnCpu = PersistentWarps<cpu_variant<F>, Task>;

    /// The code for materials is larger than a GPU's instruction cache, and warps that fetch it
    /// each for themselves starve. So the warps of a block shade at the same time, even if their
    /// batches are not full, and the longer the code, the larger the block. Diffuse shading is
    /// short, and gains more from never waiting.
    static constexpr bool shade_in_step = (F & feature::all) != feature::none;
    static constexpr int smallest_batch = shade_in_step ? 14 : warp_size;
    static constexpr int warps_per_processor = shade_in_step ? 16 : 20;
    static constexpr int warps_per_block =
        has_any(F, feature::layers) ? 16 : (shade_in_step ? 8 : 4);
    /// A full warp refills when no more than this many lanes are still traversing.
    static constexpr int refill_at = 20;

    /// Where masks are rare, shadow rays wait long for company, and their slots are of no use.
    static constexpr int smallest_pass = 10;
    static constexpr bool has_clear_surfaces = has_any(F, feature::clear_surfaces);

    using Stack = ShortStack<TraversalMemory<F>>;

    struct Shared {
        uint16_t ready[slots_per_warp], hit[slots_per_warp], ended[slots_per_warp];
        uint16_t layers[has_clear_surfaces ? slots_per_warp : 1];
        uint16_t misty[has_any(F, feature::media) ? slots_per_warp : 1];
        NodeGroup stacks[Stack::levels][warp_size];
        Traversal::Saved saved[warp_size];  ///< while shading needs the registers
        Tally tally;
    };

    Task task;
    PoolView::Field* pools;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, Shared& shared) const {
        Paths paths = empty_slots(warp, shared);
        PerLane<Warp, Ticket> ticket{};
        PerLane<Warp, TraversalFor<F>> traversal{};
        PerLane<Warp, TraversalMemory<F>> deep_stack;
        const auto stack_of = [&](Lane lane) {
            return Stack{&shared.stacks[0][lane], &deep_stack[lane]};
        };

        for (uint32_t round = 0;; ++round) {
            const LaneMask free = hand_in(warp, traversal, ticket, paths);
            if (paths.ready.size < free.count() && paths.waiting() > 0) {
                for (const Lane lane : warp) shared.saved[lane] = traversal[lane].save();
                make_ready(warp, paths, free, shared.tally);
                for (const Lane lane : warp) traversal[lane].restore(shared.saved[lane]);
            }
            paths.ready.pop(warp, free, ticket);

            const LaneMask active = lanes_with(warp, ticket, Ticket::HasPath);
            if (!active.any()) break;
            const LaneMask idle =
                warp.ballot([&](Lane lane) { return traversal[lane].finished(); });
            for (const Lane lane : warp.only(active & idle)) {
                const Query ray =
                    ticket[lane].is(Ticket::HasShadow) ? Query::AnyHit : Query::ClosestHit;
                traversal[lane].begin(paths.pool.ray(ticket[lane].slot(), ray),
                                      in_layers(ticket[lane]) ? Query::ClosestHit : ray);
            }
            step_together<F>(warp, task, traversal, stack_of,
                             active.count() * refill_at / warp_size);

            task.counters.template record<F>(warp, round, active, [&](Lane lane) {
                return paths.pool.path(ticket[lane].slot()).depth +
                       (ticket[lane].is(Ticket::HasShadow) ? 0 : 1);
            });
            count(warp, [&] {
                shared.tally.add_path_step(active);

                if (shared.tally.nearly_full()) shared.tally.flush(task.counters, warp.index());
            });
        }
        count(warp, [&] { shared.tally.flush(task.counters, warp.index()); });
    }

private:
    struct Paths {
        PoolView pool;
        TicketList ready, hit, ended, layers, misty;

        RK_INLINE int waiting() const { return hit.size + ended.size + layers.size + misty.size; }
    };

    RK_INLINE static bool in_layers(Ticket ticket) {
        return has_clear_surfaces && ticket.is(Ticket::HasShadow) && ticket.is(Ticket::InLayers);
    }

    template <class Warp>
    RK_INLINE Paths empty_slots(Warp& warp, Shared& shared) const {
        count(warp, [&] { shared.tally = {}; });
        for (const Lane lane : warp) {
            for (int slot = lane; slot < slots_per_warp; slot += warp_size) {
                shared.ended[slot] = slot;
            }
        }
        return {{pools + warp.index() * (slots_per_warp * PoolView::fields), slots_per_warp},
                {shared.ready, 0},
                {shared.hit, 0},
                {shared.ended, slots_per_warp},
                {shared.layers, 0},
                {shared.misty, 0}};
    }

    /// Takes the results of the rays that have finished. A lane keeps its path from the shadow ray
    /// to the next ray. Returns the lanes that need another path.
    template <class Warp>
    RK_INLINE LaneMask hand_in(Warp& warp, const PerLane<Warp, TraversalFor<F>>& traversal,
                               PerLane<Warp, Ticket>& ticket, Paths& paths) const {
        const LaneMask finished =
            warp.ballot([&](Lane lane) { return traversal[lane].finished(); });
        const LaneMask with_path = lanes_with(warp, ticket, Ticket::HasPath);
        LaneMask shadows = finished & lanes_with(warp, ticket, Ticket::HasShadow);
        LaneMask hits = (finished & with_path).without(shadows);
        for (const Lane lane : warp.only(hits))
            paths.pool.template store_hit<F>(ticket[lane].slot(), traversal[lane].hit());
        LaneMask layers{};
        if (has_any(F & task.scene.features, feature::clear_surfaces)) {
            const LaneMask clear = warp.ballot([&](Lane lane) {
                return shadows.has(lane) && is_clear<F>(task.scene, traversal[lane].hit());
            });
            shadows = shadows.without(clear);
            layers = clear & lanes_with(warp, ticket, Ticket::InLayers);
            for (const Lane lane : warp.only(clear)) {
                paths.pool.template store_layer<F>(ticket[lane].slot(), traversal[lane].hit());
                ticket[lane].bits |= Ticket::InLayers;
            }
        }
        LaneMask misty{};
        if (uses_media<F>(task.scene)) {
            misty = warp.ballot([&](Lane lane) {
                const bool unblocked = shadows.has(lane) && !traversal[lane].hit().found();
                return ((hits | layers).has(lane) || unblocked) && is_in_medium(ticket[lane]);
            });
            for (const Lane lane : warp.only(shadows & misty))
                paths.pool.template store_layer<F>(ticket[lane].slot(), traversal[lane].hit());
            paths.misty.push(warp, misty, ticket);
            shadows = shadows.without(misty);
            hits = hits.without(misty);
            layers = layers.without(misty);
        }
        if (layers.any()) paths.layers.push(warp, layers, ticket);

        const LaneMask ended = shadows.without(lanes_with(warp, ticket, Ticket::HasRay));
        for (const Lane lane : warp.only(shadows)) {
            ticket[lane].bits ^=
                Ticket::HasShadow | (traversal[lane].hit().found() ? 0 : Ticket::IsLit);
        }
        paths.hit.push(warp, hits, ticket);
        paths.ended.push(warp, ended, ticket);
        return hits | layers | misty | ended | first_lanes(warp_size).without(with_path);
    }

    /// Shades and regenerates in batches, until the free lanes can be served and no list holds a
    /// batch that is worth running.
    template <class Warp>
    RK_INLINE void make_ready(Warp& warp, Paths& paths, LaneMask free, Tally& tally) const {
        const auto due = [&](const TicketList& list) {
            return list.size >= smallest_batch ||
                   (list.size > 0 && paths.ready.size < free.count());
        };
        const auto worth_tracking = [&] {
            return paths.misty.size >= smallest_batch || (due(paths.misty) && paths.hit.size == 0);
        };
        const auto worth_passing = [&] {
            return has_clear_surfaces &&
                   (paths.layers.size >= smallest_pass ||
                    (due(paths.layers) && paths.hit.size + paths.ended.size == 0));
        };
        do {
            while (uses_media<F>(task.scene) && worth_tracking()) track(warp, paths);
            while (worth_passing()) pass_layers(warp, paths);
            while (shade_in_step ? warp.meet(due(paths.hit)) : due(paths.hit)) {
                if (due(paths.hit)) shade_hits(warp, paths, tally);
            }
            while (due(paths.ended)) {
                if (regenerate(warp, paths)) continue;
                count(warp, [&] { tally.start_draining(task.counters, warp.index()); });
            }
        } while ((uses_media<F>(task.scene) && due(paths.misty)) || worth_passing());
    }

    template <class Warp>
    RK_INLINE void track(Warp& warp, Paths& paths) const {
        PerLane<Warp, Ticket> ticket;
        const LaneMask batch = first_lanes(paths.misty.pop(warp, first_lanes(warp_size), ticket));
        const LaneMask shadows = lanes_with(warp, ticket, Ticket::HasShadow);
        track_together<F>(warp, task.scene, task.estimator, paths.pool, batch, ticket);
        const LaneMask underway = lanes_with(warp, ticket, Ticket::Underway);
        const LaneMask settled = shadows.without(lanes_with(warp, ticket, Ticket::HasShadow));
        const LaneMask with_ray = lanes_with(warp, ticket, Ticket::HasRay);
        paths.misty.push(warp, underway, ticket);
        paths.hit.push(warp, batch.without(underway | shadows), ticket);
        paths.layers.push(warp, shadows.without(underway | settled), ticket);
        paths.ready.push(warp, settled & with_ray, ticket);
        paths.ended.push(warp, settled.without(with_ray), ticket);
    }

    /// Stores the media of a slot's rays, and returns what its ticket must say of them. A shadow
    /// ray in a medium will most likely meet its boundary, so it takes its hits in turn from the
    /// start.
    RK_INLINE uint32_t note_media(const PoolView& pool, uint32_t slot, const Path& path,
                                  uint16_t shadow_medium) const {
        if (!uses_media<F>(task.scene)) return 0;
        pool.store_media(slot, path, shadow_medium);
        const bool bounded =
            shadow_medium != vacuum && shadow_medium != task.estimator.camera_medium;
        return (path.medium != vacuum ? Ticket::RayInMedium : 0) |
               (shadow_medium != vacuum ? Ticket::ShadowInMedium : 0) |
               (bounded ? Ticket::InLayers : 0);
    }

    template <class Warp>
    RK_INLINE void shade_hits(Warp& warp, Paths& paths, Tally& tally) const {
        PerLane<Warp, Ticket> ticket;
        PerLane<Warp, bool> cut_off{};
        const LaneMask batch = first_lanes(paths.hit.pop(warp, first_lanes(warp_size), ticket));
        task.counters.template record_shading<F>(warp, batch);
        for (const Lane lane : warp.only(batch)) {
            const uint32_t slot = ticket[lane].slot();
            Path path = load_connected(paths.pool, ticket[lane]);
            path.passed = paths.pool.template passed<F>(slot);
            if (uses_media<F>(task.scene)) paths.pool.load_media(slot, path);
            ShadowRay shadow{};
            const Bounce bounce =
                task.template shade<F>(paths.pool.template hit<F>(slot), path, shadow);
            paths.pool.store(slot, path);
            if (bounce.has_shadow) paths.pool.store(slot, shadow);
            paths.pool.template store_passed<F>(slot, path.passed);
            ticket[lane] = {slot | Ticket::HasPath | (bounce.goes_on ? Ticket::HasRay : 0) |
                            (bounce.has_shadow ? Ticket::HasShadow : 0) |
                            note_media(paths.pool, slot, path, shadow.medium)};
            cut_off[lane] = bounce.cut_off;
        }
        send_on(warp, batch, ticket, paths);

        const LaneMask shadows = lanes_with(warp, ticket, Ticket::HasShadow);
        const LaneMask cut = warp.ballot([&](Lane lane) { return cut_off[lane]; });
        count(warp, [&] {
            tally.closest_rays += batch.count();
            tally.shadow_rays += shadows.count();
            tally.cut_off += cut.count();
        });
    }

    template <class Warp>
    RK_INLINE static void send_on(Warp& warp, LaneMask batch, const PerLane<Warp, Ticket>& ticket,
                                  Paths& paths) {
        const LaneMask with_rays = lanes_with(warp, ticket, Ticket::HasShadow | Ticket::HasRay);
        paths.ready.push(warp, with_rays, ticket);
        paths.ended.push(warp, batch.without(with_rays), ticket);
    }

    /// Takes a batch of shadow rays through their hits.
    template <class Warp>
    RK_INLINE void pass_layers(Warp& warp, Paths& paths) const {
        const PoolView& pool = paths.pool;
        PerLane<Warp, Ticket> ticket;
        const LaneMask batch = first_lanes(paths.layers.pop(warp, first_lanes(warp_size), ticket));
        for (const Lane lane : warp.only(batch)) {
            const uint32_t slot = ticket[lane].slot();
            ShadowRay shadow = pool.shadow(slot);
            if (uses_media<F>(task.scene)) shadow.medium = pool.shadow_medium(slot);
            const bool lit = call_pass_layer<F>(task.scene, pool.template layer<F>(slot), shadow);
            pool.update(slot, shadow);
            if (!lit) ticket[lane].bits ^= Ticket::HasShadow;
            if (!uses_media<F>(task.scene)) continue;
            pool.store_shadow_medium(slot, shadow.medium);
            if ((shadow.medium != vacuum) != ticket[lane].is(Ticket::ShadowInMedium))
                ticket[lane].bits ^= Ticket::ShadowInMedium;
        }
        send_on(warp, batch, ticket, paths);
    }

    /// Sends ended paths to the film and starts new ones in their slots, with one atomic. Returns
    /// whether there were samples enough; slots that get none leave the lists for good.
    template <class Warp>
    RK_INLINE bool regenerate(Warp& warp, Paths& paths) const {
        PerLane<Warp, Ticket> ticket;
        const LaneMask dead = first_lanes(paths.ended.pop(warp, first_lanes(warp_size), ticket));
        const uint64_t first = task.queue.claim(warp, dead);
        for (const Lane lane : warp.only(lanes_with(warp, ticket, Ticket::HasPath))) {
            task.finish(load_connected(paths.pool, ticket[lane]));
        }
        const LaneMask reborn =
            dead & warp.ballot([&](Lane lane) { return first + lane < task.queue.end; });
        for (const Lane lane : warp.only(reborn)) {
            const uint32_t slot = ticket[lane].slot();
            const Path path = task.start(first + lane);
            paths.pool.store(slot, path);
            paths.pool.template store_passed<F>(slot, 0);
            ticket[lane] = {slot | Ticket::HasPath | Ticket::HasRay |
                            note_media(paths.pool, slot, path, vacuum)};
        }
        paths.ready.push(warp, reborn, ticket);
        return reborn.bits == dead.bits;
    }

    RK_INLINE static Path load_connected(const PoolView& pool, Ticket ticket) {
        Path path = pool.path(ticket.slot());
        if (ticket.is(Ticket::IsLit)) path.radiance += pool.shadow_radiance(ticket.slot());
        return path;
    }
};

template <Features F>
using PersistentKernel = PersistentWarps<F, TraceTask>;

}  // namespace rekindle
