// The processes that share one render. src/mpi has a team of MPI ranks.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace rekindle {

/// All ranks must make the same calls in the same order. This base class is a team of one.
class Team {
public:
    Team() = default;
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    virtual ~Team() = default;

    virtual uint32_t rank() const { return 0; }
    virtual uint32_t size() const { return 1; }
    bool is_root() const { return rank() == 0; }

    /// Replaces each value by its sum over the ranks.
    virtual void sum(std::span<uint64_t> /*values*/) const {}
    /// The same in rank 0. The other ranks' values are then undefined.
    virtual void sum_at_root(std::span<uint64_t> values) const { sum(values); }
    /// Gives every rank the bytes of rank 0.
    virtual void broadcast(std::string& /*bytes*/) const {}

    /// Every rank's value, in the order of the ranks.
    std::vector<uint64_t> gather(uint64_t value) const {
        std::vector<uint64_t> values(size());
        values[rank()] = value;
        sum(values);
        return values;
    }

    static const Team& alone() {
        static const Team team;
        return team;
    }
};

}  // namespace rekindle
