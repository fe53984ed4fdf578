// The host's side of tally.h.
#pragma once

#include "device/buffer.h"
#include "schedule/tally.h"

namespace rekindle {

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
