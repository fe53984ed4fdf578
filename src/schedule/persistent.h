// Regeneration during traversal. Lanes idle at two levels: between paths, and while the longest ray
// of a step finishes. Resident warps attack both with the same ballot and prefix count.
//
// A warp owns more paths than it has lanes, and each of them waits in one of three lists:
//
//        +--------------- regenerate <-- ended <--+
//        v                                        |
//      ready --> a lane traces its rays ----------+
//        ^                                        |
//        +------------------ shade <---- hit <----+
//
// The lanes take BVH steps together until few are left. The others then hand in their paths and
// take ready ones. Shading and regeneration run only when ready paths are short, by which time
// there is work for most of the 32 lanes.
#pragma once

#include "schedule/job.h"
#include "schedule/path_pool.h"
#include "schedule/warp_trace.h"

#ifndef X_SLOTS
#define X_SLOTS 96
#endif
#ifndef X_FEW
#define X_FEW 24
#endif
#ifndef X_WARPS
#define X_WARPS 24
#endif
#ifndef X_WARPS2
#define X_WARPS2 20
#endif
#ifndef X_STACK
#define X_STACK 0
#endif

namespace rekindle {

inline constexpr int slots_per_warp = X_SLOTS;

/// A slot of the warp's pool, and what is still to be done for its path.
struct Ticket {
    enum : uint16_t {
        SlotBits = 0xff,
        HasPath = 1 << 8,     ///< the slot is not empty
        HasRay = 1 << 9,      ///< the path goes on
        HasShadow = 1 << 10,  ///< its shadow ray is still to be traced
        IsLit = 1 << 11,      ///< nothing blocked that ray, and its light is still to be added
    };

    uint32_t bits;

    RK_INLINE uint32_t slot() const { return bits & SlotBits; }
    RK_INLINE bool is(uint32_t any_of) const { return (bits & any_of) != 0; }
};

/// A stack of tickets that the lanes of a warp push and pop together.
struct TicketList {
    uint16_t* tickets;
    int size;

    template <class Warp>
    RK_INLINE void push(Warp& warp, LaneMask lanes, const PerLane<Warp, Ticket>& ticket) {
        for (const Lane lane : warp) {
            if (lanes.has(lane))
                tickets[size + lanes.count_before(lane)] = uint16_t(ticket[lane].bits);
        }
        size += lanes.count();
    }

    /// Lanes that come too late get an empty ticket. Returns how many were served.
    template <class Warp>
    RK_INLINE int pop(Warp& warp, LaneMask lanes, PerLane<Warp, Ticket>& ticket) {
        const int served = min(lanes.count(), size);
        size -= served;
        warp.sync();
        for (const Lane lane : warp) {
            const int place = lanes.count_before(lane);
            if (lanes.has(lane)) ticket[lane] = {place < served ? tickets[size + place] : 0U};
        }
        warp.sync();
        return served;
    }
};

template <Features F>
struct PersistentKernel {
    static constexpr const char* name = "persistent";
    static constexpr int warps_per_processor = F == feature::none ? X_WARPS : X_WARPS2;
    /// Refill when no more than this many lanes are still traversing.
    static constexpr int refill_at = X_FEW;

    struct Shared {
        uint16_t ready[slots_per_warp], hit[slots_per_warp], ended[slots_per_warp];
#ifdef X_SMEM
        PoolView::Field pool[slots_per_warp * PoolView::fields];
#endif
#if X_STACK
        NodeGroup stack[X_STACK][warp_size];
#endif
    };
#if X_STACK
    struct ShortStack {
        NodeGroup* near;
        LocalStack& far;
        RK_INLINE void store(int level, NodeGroup group) {
            if (level < X_STACK)
                near[level * warp_size] = group;
            else
                far.store(level, group);
        }
        RK_INLINE NodeGroup load(int level) const {
            if (level < X_STACK) return near[level * warp_size];
            return far.load(level);
        }
    };
#endif

    Job job;
    PoolView::Field* pools;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, Shared& shared) const {
#ifdef X_SMEM
        const PoolView pool(shared.pool, slots_per_warp);
#else
        const PoolView pool(pools + warp.index() * (slots_per_warp * PoolView::fields),
                            slots_per_warp);
#endif
        Lists lists{{shared.ready, 0}, {shared.hit, 0}, {shared.ended, slots_per_warp}};
        for (const Lane lane : warp) {
            for (int slot = lane; slot < slots_per_warp; slot += warp_size)
                shared.ended[slot] = slot;
        }

        PerLane<Warp, Ticket> ticket{};
        PerLane<Warp, Traversal> traversal{};
        PerLane<Warp, LocalStack> stack;
        Tally tally;
        bool draining = false;
        for (uint32_t round = 0;; ++round) {
            const LaneMask free = hand_in(warp, pool, traversal, ticket, lists);
            while (lists.ready.size < free.count() && lists.hit.size + lists.ended.size > 0) {
                if (lists.hit.size >= lists.ended.size) {
                    shade_hits(warp, pool, lists, tally);
                } else if (!regenerate(warp, pool, lists) && !draining) {
                    tally.flush(warp, job.counters, false);
                    draining = true;
                }
            }
            lists.ready.pop(warp, free, ticket);

            const LaneMask active =
                warp.ballot([&](Lane lane) { return ticket[lane].is(Ticket::HasPath); });
            if (!active.any() || tally.nearly_full()) tally.flush(warp, job.counters, draining);
            if (!active.any()) return;
            tally.path_step(active);
            job.counters.record(warp, round, active, [&](Lane lane) {
                return pool.path(ticket[lane].slot()).depth +
                       (ticket[lane].is(Ticket::HasShadow) ? 0 : 1);
            });

            for (const Lane lane : warp) {
                if (active.has(lane) && traversal[lane].finished()) {
                    const Query query =
                        ticket[lane].is(Ticket::HasShadow) ? Query::AnyHit : Query::ClosestHit;
                    traversal[lane].begin(pool.ray(ticket[lane].slot(), query), query);
#ifndef __CUDA_ARCH__
                    traversal[lane].prepare();
#endif
                }
#ifdef __CUDA_ARCH__
                traversal[lane].prepare();
#endif
            }
#if X_STACK
            const auto stack_of = [&](Lane lane) {
                return ShortStack{&shared.stack[0][lane], stack[lane]};
            };
#else
            const auto stack_of = [&](Lane lane) -> LocalStack& { return stack[lane]; };
#endif
            step_together<F>(warp, job.scene.bvh, traversal, stack_of,
                             active.count() * refill_at / warp_size, tally);
        }
    }

private:
    struct Lists {
        TicketList ready, hit, ended;
    };

    /// Takes the results of the rays that have finished. A lane keeps its path from the shadow ray
    /// to the next ray. Returns the lanes that need another path.
    template <class Warp>
    RK_INLINE static LaneMask hand_in(Warp& warp, const PoolView& pool,
                                      const PerLane<Warp, Traversal>& traversal,
                                      PerLane<Warp, Ticket>& ticket, Lists& lists) {
        PerLane<Warp, bool> has_hit{};
        for (const Lane lane : warp) {
            if (!traversal[lane].finished()) continue;
            if (ticket[lane].is(Ticket::HasShadow)) {
                ticket[lane].bits ^=
                    Ticket::HasShadow | (traversal[lane].hit().found() ? 0 : Ticket::IsLit);
            } else if (ticket[lane].is(Ticket::HasRay)) {
                pool.store_hit(ticket[lane].slot(), traversal[lane].hit());
                has_hit[lane] = true;
            }
        }
        const LaneMask hit = warp.ballot([&](Lane lane) { return has_hit[lane]; });
        const LaneMask no_ray = warp.ballot(
            [&](Lane lane) { return !ticket[lane].is(Ticket::HasRay | Ticket::HasShadow); });
        lists.hit.push(warp, hit, ticket);
        lists.ended.push(warp, warp.ballot([&](Lane lane) {
            return no_ray.has(lane) && ticket[lane].is(Ticket::HasPath);
        }),
                         ticket);
        return {hit.bits | no_ray.bits};
    }

    RK_INLINE static Path load_connected(const PoolView& pool, Ticket ticket) {
        Path path = pool.path(ticket.slot());
        if (ticket.is(Ticket::IsLit)) connect(path.radiance, pool.shadow_radiance(ticket.slot()));
        return path;
    }

    template <class Warp>
    RK_INLINE void shade_hits(Warp& warp, const PoolView& pool, Lists& lists, Tally& tally) const {
        PerLane<Warp, Ticket> ticket;
        PerLane<Warp, Bounce> bounce{};
        tally.closest_rays(lists.hit.pop(warp, {~0U}, ticket));
        for (const Lane lane : warp) {
            if (!ticket[lane].is(Ticket::HasPath)) continue;
            const uint32_t slot = ticket[lane].slot();
            Path path = load_connected(pool, ticket[lane]);
            ShadowRay shadow{};
            bounce[lane] = shade<F>(job.scene, job.estimator, pool.hit(slot), path, shadow);
            pool.store(slot, path);
            if (bounce[lane].has_shadow) pool.store(slot, shadow);
            ticket[lane] = {slot | Ticket::HasPath | (bounce[lane].goes_on ? Ticket::HasRay : 0) |
                            (bounce[lane].has_shadow ? Ticket::HasShadow : 0)};
        }
        const LaneMask shaded =
            warp.ballot([&](Lane lane) { return ticket[lane].is(Ticket::HasPath); });
        const LaneMask with_rays = warp.ballot(
            [&](Lane lane) { return ticket[lane].is(Ticket::HasRay | Ticket::HasShadow); });
        lists.ready.push(warp, with_rays, ticket);
        lists.ended.push(warp, {shaded.bits & ~with_rays.bits}, ticket);
        tally.shadow_rays(warp.ballot([&](Lane lane) { return bounce[lane].has_shadow; }).count());
        tally.cut_off(warp.ballot([&](Lane lane) { return bounce[lane].cut_off; }));
    }

    /// Sends ended paths to the film and starts new ones in their slots. Returns whether there were
    /// samples enough; slots that get none leave the lists for good.
    template <class Warp>
    RK_INLINE bool regenerate(Warp& warp, const PoolView& pool, Lists& lists) const {
        PerLane<Warp, Ticket> ticket;
        const int count = lists.ended.pop(warp, {~0U}, ticket);
        const LaneMask dead = warp.ballot([&](Lane lane) { return lane < count; });
        const uint64_t first = job.queue.claim(warp, dead);
        for (const Lane lane : warp) {
            if (!ticket[lane].is(Ticket::HasPath)) continue;
            const Path path = load_connected(pool, ticket[lane]);
            job.finish(path.pixel, path.radiance);
        }
        const LaneMask reborn =
            warp.ballot([&](Lane lane) { return dead.has(lane) && first + lane < job.queue.end; });
        for (const Lane lane : warp) {
            if (!reborn.has(lane)) continue;
            pool.store(ticket[lane].slot(), job.start(first + lane));
            ticket[lane] = {ticket[lane].slot() | Ticket::HasPath | Ticket::HasRay};
        }
        lists.ready.push(warp, reborn, ticket);
        return reborn.bits == dead.bits;
    }
};

}  // namespace rekindle
