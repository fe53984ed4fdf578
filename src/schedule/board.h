// The lists that a block's warps share. A path that is in no lane is on one of them:
//
//     waiting   by its slot, until the warps meet and `sort`
//     sorted    in batches of 32 that are all at one stage, and whose hits are by material
//     ready     with a ray, for any lane that is free
//
// Batches are claimed one at a time. A warp that finds none left goes back to its rays at once, and
// takes ready paths while the others are still adding them.
#pragma once

#include "device/atomic.h"
#include "device/hand_over.h"
#include "schedule/tickets.h"

namespace rekindle {

/// A warp owns more paths than it has lanes.
inline constexpr int slots_per_warp = 96;

/// The order of the sorted list. Dear work comes first, so that cheap batches fill the last gaps.
namespace bin {

inline constexpr int track = 0;
inline constexpr int pass = 1;
inline constexpr int first_hit = 2;  ///< the bins from here on are all shaded, and share batches
inline constexpr int last_hit = 30;
inline constexpr int regenerate = 31;

}  // namespace bin

/// It lies in shared memory. All the block's warps call `open` and `sort` together.
template <int Warps>
class Board {
public:
    static constexpr uint32_t slots = Warps * slots_per_warp;

    /// Every slot waits for its first path.
    template <class Warp>
    RK_INLINE void open(Warp& warp) {
        const uint32_t threads = warp.block_size() * warp_size;
        for (const Lane lane : warp) {
            for (uint32_t i = warp.in_block() * warp_size + lane; i < most_sorted; i += threads) {
                sorted_[i] = 0;
                if (i < warp_size) bin_sizes_[i] = 0;
                if (i >= slots) continue;
                ready_[i] = 0;
                waiting_[i] = Ticket::ToRegenerate >> Ticket::flags_shift;
            }
        }
        warp.once_in_block([&] { cursors_ = {}; });
        warp.meet(false);
    }

    /// Takes the ticket from its lane.
    RK_INLINE void leave(Ticket& ticket, uint32_t stage) {
        waiting_[ticket.slot()] = uint16_t((ticket.bits | stage) >> Ticket::flags_shift);
        ticket = {};
    }

    /// Gives ready paths to the lanes that have none. While batches are out, a lane may only get a
    /// claim, for a later call to honour. Returns false if paths are lacking until the next `sort`.
    template <class Warp>
    RK_INLINE bool take_ready(Warp& warp, PerLane<Warp, Ticket>& ticket) {
        for (const Lane lane : warp) {  // the compiler makes one atomic of these
            if (ticket[lane].is(Ticket::HasPath | Ticket::Claim)) continue;
            ticket[lane] = {Ticket::Claim | atomic_add(&cursors_.ready_taken, 1U)};
        }
        if (honour_claims(warp, ticket)) return true;
        if (warp.ballot([&](Lane) { return batches_out(); }).any()) return true;
        if (honour_claims(warp, ticket)) return true;  // the last batch may just have come back
        for (const Lane lane : warp) {
            if (ticket[lane].is(Ticket::Claim)) ticket[lane] = {};
        }
        return false;
    }

    /// A counting sort of the waiting paths by `bin_of(ticket)`, for warps that have just met.
    /// Returns whether there is any batch.
    template <class Warp, class BinOf>
    RK_INLINE bool sort(Warp& warp, BinOf bin_of) {
        PerLane<Warp, Entry> entries[turns];
        RK_UNROLL
        for (int turn = 0; turn < turns; ++turn) {
            for (const Lane lane : warp) {
                const uint32_t slot =
                    (turn * warp.block_size() + warp.in_block()) * warp_size + lane;
                const Ticket ticket{uint32_t{waiting_[slot]} << Ticket::flags_shift | slot};
                entries[turn][lane] = {ticket, ticket.is(Ticket::StageBits) ? bin_of(ticket) : 0};
            }
        }
        RK_UNROLL
        for (auto& of_turn : entries) {
            for (const Lane lane : warp) {
                Entry& entry = of_turn[lane];
                if (entry.waits()) entry.rank = atomic_add(&bin_sizes_[entry.bin], 1U);
            }
        }
        warp.meet(false);

        PerLane<Warp, Places> places_of_bin;
        const uint32_t batches = lay_out_bins(warp, places_of_bin);
        RK_UNROLL
        for (const auto& entry : entries) {
            const auto places = warp.shuffle(places_of_bin, [&](Lane l) { return entry[l].bin; });
            for (const Lane lane : warp) {
                const uint32_t place = places[lane].first + entry[lane].rank;
                if (!entry[lane].waits() || place >= places[lane].end) continue;
                sorted_[place] = entry[lane].ticket.bits;
                waiting_[entry[lane].ticket.slot()] = 0;
            }
        }
        warp.once_in_block([&] { cursors_ = {.batches = batches}; });
        warp.meet(false);

        if (warp.in_block() == 0) {
            for (const Lane lane : warp) bin_sizes_[lane] = 0;
        }
        return batches > 0;
    }

    /// Claims a batch, and gives its tickets to the first lanes. Returns false if none is left.
    template <class Warp>
    RK_INLINE bool take_batch(Warp& warp, PerLane<Warp, Ticket>& ticket) {
        const uint32_t batch = warp.once([&] { return atomic_add(&cursors_.batches_taken, 1U); });
        if (batch >= cursors_.batches) return false;
        for (const Lane lane : warp) {
            ticket[lane] = {sorted_[batch * warp_size + lane]};
            sorted_[batch * warp_size + lane] = 0;
        }
        return true;
    }

    /// Ends a batch. Its paths that have a ray become ready, and the others are over.
    template <class Warp>
    RK_INLINE void return_batch(Warp& warp, PerLane<Warp, Ticket>& ticket) {
        release();
        for (const Lane lane : warp) {
            if (ticket[lane].is(Ticket::HasShadow | Ticket::HasRay)) {
                store_flag(ready_[atomic_add(&cursors_.ready_added, 1U)], ticket[lane].bits);
            } else if (ticket[lane].is(Ticket::HasPath)) {
                leave(ticket[lane], Ticket::ToRegenerate);
            }
        }
        warp.sync();
        release();
        warp.once([&] { atomic_add(&cursors_.batches_returned, 1U); });
    }

private:
    static constexpr int turns = slots_per_warp / warp_size;
    /// The stretches of the sorted list, in their order.
    enum Stage : uint8_t { Track, Pass, Shade, Regenerate };
    static constexpr int stages = Regenerate + 1;
    static constexpr uint32_t most_sorted = slots + stages * warp_size;

    struct Entry {
        Ticket ticket;
        int bin;
        uint32_t rank = 0;  ///< within its bin

        RK_INLINE bool waits() const { return ticket.is(Ticket::StageBits); }
    };

    /// Where a bin starts in the sorted list, and where its stage ends.
    struct Places {
        uint16_t first, end;
    };

    /// Each `sort` starts them again.
    struct Cursors {
        uint32_t batches = 0, batches_taken = 0, batches_returned = 0;
        uint32_t ready_added = 0, ready_taken = 0;
    };

    RK_INLINE static Stage stage_of(int bin) {
        if (bin == bin::track) return Track;
        if (bin == bin::pass) return Pass;
        return bin == bin::regenerate ? Regenerate : Shade;
    }

    /// Returns whether no claim is left.
    template <class Warp>
    RK_INLINE bool honour_claims(Warp& warp, PerLane<Warp, Ticket>& ticket) {
        for (const Lane lane : warp) {
            const uint32_t place = ticket[lane].slot();
            if (!ticket[lane].is(Ticket::Claim) || place >= slots) continue;
            if (const uint32_t bits = acquire(ready_[place]); bits != 0) {
                ticket[lane] = {bits};
                store_flag(ready_[place], 0);
            }
        }
        return !lanes_with(warp, ticket, Ticket::Claim).any();
    }

    RK_INLINE bool batches_out() const {
        return acquire(cursors_.batches_returned) < cursors_.batches;
    }

    /// Lane b gets the places of bin b. Each stage starts a new batch. While there is a full batch
    /// for every warp, the paths that would not fill one wait on. Returns the number of batches.
    template <class Warp>
    RK_INLINE uint32_t lay_out_bins(Warp& warp, PerLane<Warp, Places>& places) const {
        const auto hits_in = [&](int bin) { return stage_of(bin) == Shade ? bin_sizes_[bin] : 0; };
        PerLane<Warp, uint32_t> hits_so_far;
        for (const Lane lane : warp) hits_so_far[lane] = hits_in(lane);
        RK_UNROLL
        for (int reach = 1; reach < warp_size; reach *= 2) {
            const auto below = warp.shuffle(hits_so_far, [&](Lane l) { return max(l - reach, 0); });
            for (const Lane lane : warp) hits_so_far[lane] += below[lane];  // bin 0 holds no hits
        }
        const uint32_t hits = warp.shuffle(hits_so_far, [](Lane) { return bin::last_hit; })[0];
        const uint32_t sizes[stages] = {bin_sizes_[bin::track], bin_sizes_[bin::pass], hits,
                                        bin_sizes_[bin::regenerate]};
        uint32_t full = 0;
        for (const uint32_t size : sizes) full += size / warp_size;
        const uint32_t round_up = full >= warp.block_size() ? 0 : warp_size - 1;

        uint32_t first = 0;
        RK_UNROLL
        for (int stage = 0; stage < stages; ++stage) {
            const uint32_t end = first + (sizes[stage] + round_up) / warp_size * warp_size;
            for (const Lane lane : warp) {
                if (stage_of(lane) != stage) continue;
                const uint32_t before = stage == Shade ? hits_so_far[lane] - hits_in(lane) : 0;
                places[lane] = {uint16_t(first + before), uint16_t(end)};
            }
            first = end;
        }
        return first / warp_size;
    }

    uint16_t waiting_[slots];  ///< a ticket's flags, or zero
    uint32_t sorted_[most_sorted];
    uint32_t ready_[slots];
    uint32_t bin_sizes_[warp_size];
    Cursors cursors_;
};

}  // namespace rekindle
