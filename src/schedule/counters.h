// The host's side of tally.h.
#pragma once

#include "device/buffer.h"
#include "schedule/tally.h"

namespace rekindle {

/// What a scheduler did. A path step is one segment with its shading and its shadow ray, except
/// under `persistent`, where it is one round of refilling.
struct Totals {
    LaneCounts steady;     ///< per path step, while samples remained
    LaneCounts drain;      ///< per path step, after the last sample was claimed
    LaneCounts traversal;  ///< per BVH step, in a traced run only; empty warps take none
    uint64_t closest_rays = 0;
    uint64_t shadow_rays = 0;
    uint64_t cut_off = 0;  ///< paths that only the depth limit ended

    LaneCounts lanes() const { return LaneCounts(steady) += drain; }
    uint64_t rays() const { return closest_rays + shadow_rays; }
};

/// The lanes of a run, step by step. Wavefront warps step together. Under `megakernel` and
/// `persistent`, step n sums each warp's own n-th step.
struct UtilizationTrace {
    uint32_t steps_per_bin = 1;
    std::vector<LaneCounts> bins;  ///< the last also holds whatever came later
    /// [step][lane], `mapped_steps` by `mapped_lanes`: the segment that a lane traced, counted from
    /// 1 and held at 255, or zero if it was idle.
    std::vector<uint8_t> lane_map;
};

class Counters {
public:
    /// A trace never has more bins, however long the run.
    static constexpr uint32_t max_bins = 1 << 16;

    explicit Counters(Device& device);

    /// Zeroes the totals and turns the trace off.
    void reset();
    /// Records every step from now on, which slows the kernels.
    void start_trace(uint32_t steps_per_bin);

    CountersView view() const;
    Totals totals() const;
    UtilizationTrace trace() const;

private:
    Device* device_;
    Buffer<CounterShard> shards_;
    Buffer<LaneCounts> steps_;
    Buffer<uint8_t> lane_map_;
    uint32_t steps_per_bin_ = 1;
};

}  // namespace rekindle
