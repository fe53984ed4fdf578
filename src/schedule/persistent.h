// Regeneration during traversal. Lanes idle at two levels: between paths, and while the longest ray
// of a step finishes. Resident warps attack both with the same ballot and prefix count.
//
// A block owns three paths for each of its lanes, and they go round:
//
//        +------------- regenerate <---+
//        v                             |
//      ready --> a lane traces --> waiting, and then sorted into batches
//        ^                             |
//        +---------------- shade <-----+
//
// A warp's lanes take BVH steps together until few are left. The others then hand in their paths
// and take ready ones. When those run out, the block's warps meet, and work off all that waits in
// full batches. board.h has the lists, and batch_stages.h the work.
#pragma once

#include "schedule/batch_stages.h"
#include "schedule/warp_trace.h"

namespace rekindle {

inline constexpr int most_warps_per_block = 16;

/// The memory for the paths of this many warps. The last block's arrays have their whole length.
inline size_t pool_fields(uint32_t warps) {
    return size_t{warps + most_warps_per_block} * slots_per_warp * PoolView::fields;
}

/// The code for materials is larger than a GPU's instruction cache, and warps that fetch it each
/// for themselves starve. So all of a processor's warps are in one block. Diffuse shading is short,
/// and gains more from short waits.
template <Features F>
inline constexpr int persistent_block = has_any(F, feature::all) ? most_warps_per_block : 5;

/// `Task` is a `TraceTask`, or the guide's pilot, which has the same members but no film.
template <Features F, class Task, int Warps = persistent_block<F>>
struct PersistentWarps {
    static constexpr const char* name = Task::persistent_name;
    using OnCpu = PersistentWarps<cpu_variant<F>, Task, 1>;

    static constexpr int warps_per_block = Warps;
    static constexpr int warps_per_processor = has_any(F, feature::all) ? 16 : 20;
    static constexpr int shared_levels = has_any(F, feature::all) ? 3 : 2;
    static constexpr uint32_t slots = Board<Warps>::slots;
    /// A full warp refills when no more than this many lanes are still traversing.
    static constexpr int refill_at = has_any(F, feature::all) ? 20 : 22;

    struct alignas(16) BlockShared {
        Board<Warps> board;
        uint32_t surfaces[has_any(F, feature::all) ? slots : 1];  ///< of each slot's hit
        NodeGroup stacks[Warps][shared_levels][warp_size];
        Tally tallies[Warps];
        uint32_t out_of_samples;
    };

    struct Spare {
        PoolView::Field rays[PoolView::ray_fields * slots];
    };

    Task task;
    PoolView::Field* pools;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, BlockShared& shared, Spare* spare) const {
        PoolView::Field* memory =
            pools + (warp.index() - warp.in_block()) * (slots_per_warp * PoolView::fields);
        const PoolView pool(memory, spare != nullptr ? spare->rays : memory, slots);
        Tally& tally = shared.tallies[warp.in_block()];
        count(warp, [&] { tally = {}; });
        warp.once_in_block([&] { shared.out_of_samples = 0; });
        shared.board.open(warp);

        PerLane<Warp, Ticket> ticket{};
        PerLane<Warp, TraversalFor<F>> traversal{};
        PerLane<Warp, TraversalMemory<F>> deep_stack;
        const auto stack_of = [&](Lane lane) {
            return ShortStack<TraversalMemory<F>, shared_levels>{
                &shared.stacks[warp.in_block()][0][lane], &deep_stack[lane]};
        };

        uint32_t steps = 0, active_lanes = 0;  // since the last meeting
        for (uint32_t round = 0;;) {
            for (const Lane lane : warp.where([&](Lane l) { return traversal[l].finished(); }))
                hand_in(traversal[lane], ticket[lane], pool, shared);
            if (!shared.board.take_ready(warp, ticket)) {
                count(warp, [&] {
                    tally.add_busy_steps(steps, active_lanes);
                    if (tally.nearly_full()) tally.flush(task.counters, warp.index());
                });
                PerLane<Warp, Traversal::Saved> saved;  // shading needs the registers
                for (const Lane lane : warp) saved[lane] = traversal[lane].save();
                keep_in_memory(saved);
                if (!make_ready(warp, ticket, pool, shared)) break;
                for (const Lane lane : warp) traversal[lane].restore(saved[lane]);
                steps = active_lanes = 0;
            }

            const LaneMask active = lanes_with(warp, ticket, Ticket::HasPath);
            if (!active.any()) continue;
            for (const Lane lane : warp.only(active)) {
                if (traversal[lane].finished()) begin(traversal[lane], ticket[lane], pool);
            }
            step_together<F>(warp, task, traversal, stack_of,
                             active.count() * refill_at / warp_size);

            task.counters.template record<F>(warp, round++, active, [&](Lane lane) {
                return pool.path(ticket[lane].slot()).depth +
                       (ticket[lane].is(Ticket::HasShadow) ? 0 : 1);
            });
            ++steps;
            active_lanes += active.count();
        }
        count(warp, [&] { tally.flush(task.counters, warp.index()); });
    }

private:
    /// A path's shadow ray comes before its own.
    RK_INLINE static void begin(TraversalFor<F>& traversal, Ticket ticket, const PoolView& pool) {
        const Query ray = ticket.is(Ticket::HasShadow) ? Query::AnyHit : Query::ClosestHit;
        const bool in_layers = has_any(F, feature::clear_surfaces) && ticket.is(Ticket::InLayers);
        traversal.begin(pool.ray(ticket.slot(), ray), in_layers ? Query::ClosestHit : ray);
    }

    /// Takes the result of a ray. A lane keeps its path if that has another ray to trace at once.
    /// For a shadow ray these are the cases of `shadow_fate`, but following it is a batch's work.
    RK_INLINE void hand_in(const TraversalFor<F>& traversal, Ticket& ticket, const PoolView& pool,
                           BlockShared& shared) const {
        if (!ticket.is(Ticket::HasPath)) return;
        const Hit hit = traversal.hit();
        const bool misty = uses_media<F>(task.scene) && is_in_medium(ticket);
        uint32_t stage = 0;
        if (!ticket.is(Ticket::HasShadow)) {
            pool.store_hit<F>(ticket.slot(), hit);
            if (has_any(F, feature::all)) shared.surfaces[ticket.slot()] = traversal.surface();
            stage = misty ? Ticket::ToTrack : Ticket::ToShade;
        } else if (hit.found() ? is_clear<F>(task.scene, traversal.surface()) : misty) {
            pool.store_layer<F>(ticket.slot(), hit);
            if (ticket.is(Ticket::InLayers) || !hit.found())
                stage = misty ? Ticket::ToTrack : Ticket::ToPass;
            ticket.bits |= Ticket::InLayers;
        } else {
            ticket.bits ^= Ticket::HasShadow | (hit.found() ? 0U : Ticket::IsLit);
            if (!ticket.is(Ticket::HasRay)) stage = Ticket::ToRegenerate;
        }
        if (stage != 0) shared.board.leave(ticket, stage);
    }

    /// Meets the block's other warps and works off batches, until this warp's lanes have paths or
    /// claims, or nothing waits. Returns false when the block has no path left.
    template <class Warp>
    RK_INLINE bool make_ready(Warp& warp, PerLane<Warp, Ticket>& own, const PoolView& pool,
                              BlockShared& shared) const {
        const BatchStages<F, Task> stages{task, pool};
        Tally& tally = shared.tallies[warp.in_block()];
        const auto bin_of = [&](Ticket ticket) {
            return stages.bin_of(ticket,
                                 shared.surfaces[has_any(F, feature::all) ? ticket.slot() : 0]);
        };
        do {
            const bool tracing = warp.meet(lanes_with(warp, own, Ticket::HasPath).any());
            count(warp, [&] {
                if (shared.out_of_samples != 0 && !tally.draining)
                    tally.start_draining(task.counters, warp.index());
            });
            if (!shared.board.sort(warp, bin_of)) return tracing;

            for (PerLane<Warp, Ticket> ticket; shared.board.take_batch(warp, ticket);) {
                const LaneMask batch = lanes_with(warp, ticket, Ticket::StageBits);
                const Ticket first = warp.shuffle(ticket, [](Lane) { return 0; })[0];
                for (const Lane lane : warp) ticket[lane].bits &= ~uint32_t{Ticket::StageBits};
                if (first.is(Ticket::ToShade)) {
                    stages.shade(warp, batch, ticket, tally);
                } else if (first.is(Ticket::ToRegenerate)) {
                    if (!stages.regenerate(warp, batch, ticket))
                        warp.once([&] { store_flag(shared.out_of_samples, 1); });
                } else if (has_any(F, feature::media) && first.is(Ticket::ToTrack)) {
                    stages.track(warp, batch, ticket, shared.board);
                } else if (has_any(F, feature::clear_surfaces)) {
                    stages.pass(warp, batch, ticket);
                }
                shared.board.return_batch(warp, ticket);
            }
        } while (!shared.board.take_ready(warp, own));
        return true;
    }
};

template <Features F>
using PersistentKernel = PersistentWarps<F, TraceTask>;

}  // namespace rekindle
