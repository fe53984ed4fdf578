// A pool of paths that the host steps with a kernel for each stage. wavefront_loops.cpp has the
// loops that do so.
#pragma once

#include <optional>

#include "parallel/compact.h"
#include "schedule/scheduler.h"
#include "schedule/wavefront_kernels.h"

namespace rekindle {

/// Whether a loop itself calls `pack_survivors`, which needs memory of its own.
enum class Packing : uint8_t { Off, On };

class WavefrontScheduler final : public Scheduler {
public:
    using Loop = void (*)(WavefrontScheduler&);

    WavefrontScheduler(const SchedulerSetup& setup, Loop loop, Packing packing);

    void run(TraceTask task, SampleQueue& queue) override;
    uint32_t pool_size() const override { return pool_.view().size(); }

    /// Whether some paths have yet to start. The host waits for the answer.
    bool samples_remain();
    /// Starts a path in each lane of an empty pool, as far as the samples go.
    void fill();
    /// Takes each live path one segment further: intersect, shade, connect.
    void step();
    /// Takes as many steps as the depth limit allows, which is K under `fixed-k`. Paths that have
    /// gone through holes need more, and are packed for those.
    void step_to_depth_limit();
    /// Starts a path in each dead lane, as far as the samples go.
    void regenerate();
    /// Moves the live paths to the first lanes. After the next count, only those are launched.
    void pack_survivors();
    /// The host waits for the answer.
    uint32_t count_live_paths();

private:
    void allocate_unsettled();
    void allocate_packing();
    void preload();
    void start_paths();
    /// Whether every path must have ended, so that there is nothing to step, pack or count.
    bool past_depth_limit() const;

    SchedulerSetup setup_;
    Loop loop_;
    PathPool pool_;
    Buffer<uint32_t> states_;
    Buffer<uint64_t> live_paths_;
    Buffer<uint32_t> unsettled_, unsettled_count_;

    SampleQueue* queue_ = nullptr;
    Wavefront wave_;
    uint32_t launch_size_ = 0;
    uint32_t steps_in_batch_ = 0;
    bool regenerated_ = false;  ///< so the batch holds paths of different ages

    /// For packing: the list of all slots, then two lists that take turns, and their lengths.
    std::array<Buffer<uint32_t>, 3> lists_;
    Buffer<uint32_t> list_sizes_;
    size_t current_list_ = 0;
    std::optional<Compactor> compactor_;
};

template <WavefrontScheduler::Loop loop, Packing packing = Packing::Off>
std::unique_ptr<Scheduler> make_wavefront(const SchedulerSetup& setup) {
    return std::make_unique<WavefrontScheduler>(setup, loop, packing);
}

}  // namespace rekindle
