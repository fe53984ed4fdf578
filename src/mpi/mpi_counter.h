#pragma once

#include <atomic>
#include <thread>

#include "mpi/mpi_team.h"

namespace rekindle {

/// Gives out 0, 1, 2 and so on, each to one rank. A thread of rank 0 answers the others, so they
/// never wait for its render. Rank 0 must keep its counter until all have stopped asking.
class MpiCounter {
public:
    /// Throws an `Error` unless any thread may call MPI.
    explicit MpiCounter(const MpiTeam& team);

    /// For one thread of a rank at a time.
    uint64_t take();

private:
    void answer(const std::stop_token& stop);

    bool is_root_;
    std::atomic<uint64_t> next_ = 0;
    std::jthread answering_;
};

}  // namespace rekindle
