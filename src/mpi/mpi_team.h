#pragma once

#include "rekindle/team.h"

namespace rekindle {

/// The processes that mpirun or srun started. If an MPI call fails, MPI ends the job.
class MpiTeam final : public Team {
public:
    /// Which threads may call MPI.
    enum class Threads : uint8_t { OnlyThis, Any };

    explicit MpiTeam(Threads threads = Threads::OnlyThis);
    /// Waits for all ranks, lest the launcher take one's exit for the end of the job.
    ~MpiTeam() override;

    uint32_t rank() const override { return rank_; }
    uint32_t size() const override { return size_; }
    /// Among the ranks on this machine.
    int local_rank() const { return local_rank_; }
    int local_size() const { return local_size_; }

    void sum(std::span<uint64_t> values) const override;
    void sum_at_root(std::span<uint64_t> values) const override;
    void broadcast(std::string& bytes) const override;

    /// Ends every rank, wherever it waits, and gives the job this exit code.
    [[noreturn]] static void abort(int code);

private:
    int rank_ = 0, size_ = 1;
    int local_rank_ = 0, local_size_ = 1;
};

}  // namespace rekindle
