// The lists of `persistent`, with one simulated warp.
#include "schedule/board.h"

#include <gtest/gtest.h>

#include <random>

#include "device/cpu/warp.h"

namespace rekindle::test {
namespace {

/// A board whose slots wait in random bins, or not at all.
class RandomBoard {
public:
    explicit RandomBoard(std::mt19937& random) {
        board_.open(warp_);
        board_.sort(warp_, [](Ticket) { return bin::regenerate; });
        for (Tickets empty; board_.take_batch(warp_, empty);) board_.return_batch(warp_, empty);

        const uint32_t share = random() % 100 + 1;
        for (uint32_t slot = 0; slot < slots_per_warp; ++slot) {
            if (random() % 100 >= share) continue;
            bins_[slot] = random() % 3 == 0 ? bin::regenerate : int(random() % warp_size);
            Ticket ticket{slot | Ticket::HasPath | Ticket::HasRay};
            board_.leave(ticket, stage_of(bins_[slot]));
            ++expected[slot];
        }
    }

    /// Sorts, checks each batch and makes it ready. Returns how many batches there were.
    int work() {
        board_.sort(warp_, [&](Ticket ticket) { return bins_[ticket.slot()]; });
        int batches = 0;
        int last_bin = 0;
        for (Tickets batch; board_.take_batch(warp_, batch); ++batches) {
            const LaneMask lanes = lanes_with(warp_, batch, Ticket::HasPath);
            EXPECT_TRUE(lanes.any() && lanes.bits == first_lanes(lanes.count()).bits);
            for (const Lane lane : cpu::Warp::only(lanes)) {
                EXPECT_EQ(batch[lane].bits & Ticket::StageBits, batch[0].bits & Ticket::StageBits);
                EXPECT_GE(bins_[batch[lane].slot()], last_bin);
                last_bin = bins_[batch[lane].slot()];
            }
            board_.return_batch(warp_, batch);
        }
        for (bool all_served = true; all_served;) {
            Tickets lanes{};
            all_served = board_.take_ready(warp_, lanes);
            for (const Ticket ticket : lanes)
                taken[ticket.slot()] += int(ticket.is(Ticket::HasPath));
        }
        return batches;
    }

    std::array<int, slots_per_warp> expected{}, taken{};

private:
    using Tickets = PerLane<cpu::Warp, Ticket>;

    static uint32_t stage_of(int own) {
        if (own == bin::track) return Ticket::ToTrack;
        if (own == bin::pass) return Ticket::ToPass;
        return own == bin::regenerate ? Ticket::ToRegenerate : Ticket::ToShade;
    }

    cpu::Warp warp_{0, 1};
    Board<1> board_;
    std::array<int, slots_per_warp> bins_{};
};

TEST(Board, BatchesHoldOneStageInTheOrderOfTheBinsAndEachPathOnce) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        RandomBoard board(random);
        while (board.work() > 0) {
        }
        ASSERT_EQ(board.taken, board.expected) << trial;
    }
}

}  // namespace
}  // namespace rekindle::test
