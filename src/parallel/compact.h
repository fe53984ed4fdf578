// Stream compaction: packs the survivors of a list of indices.
#pragma once

#include <array>
#include <memory>

#include "parallel/baseline.h"
#include "parallel/scan.h"

namespace rekindle {

/// All keep the order, so they give the same list.
enum class CompactMethod : uint8_t {
    Scan,      ///< a scan of every item's 0 or 1 gives its place
    Ballot,    ///< a ballot gives the place within a warp, so only the warps' counts are scanned
    Baseline,  ///< CUB's single pass on a GPU, OpenMP on the CPU
};

inline constexpr std::array<MethodName<CompactMethod>, 3> compact_methods{{
    {CompactMethod::Scan, "scan"},
    {CompactMethod::Ballot, "ballot"},
    {CompactMethod::Baseline, "baseline"},
}};

/// Allocates its scratch memory once, for lists of up to `capacity` indices.
class Compactor {
public:
    Compactor(Device& device, uint32_t capacity, CompactMethod method = CompactMethod::Baseline);

    /// Keeps, in order, each index i of `indices_in[0..*size_in)` with `flags[i] != 0`. All the
    /// pointers are device memory, and neither output may overlap an input. `max_size` is the
    /// host's bound on `*size_in`, and sets the cost. There is no host wait.
    void compact(const uint32_t* indices_in, const uint32_t* flags, const uint32_t* size_in,
                 uint32_t max_size, uint32_t* indices_out, uint32_t* size_out);

private:
    Device* device_;
    uint32_t capacity_;
    CompactMethod method_;
    std::unique_ptr<Baseline> baseline_;
    Buffer<uint32_t> counts_;  ///< survivors in each item or each warp, and then their scan
    Scanner scanner_;
};

}  // namespace rekindle
