#pragma once

#include "schedule/path_pool.h"
#include "schedule/scheduler.h"

namespace rekindle {

/// `megakernel` and `persistent`: one kernel, with no more warps than the device runs at once.
class ResidentScheduler final : public Scheduler {
public:
    /// The pool is rounded up to whole warps, and down to those that can be resident.
    ResidentScheduler(Device& device, const SchedulerOptions& options, Features features);

    void run(TraceTask task, SampleQueue& queue) override;
    uint32_t pool_size() const override { return warps_ * paths_per_warp_; }

private:
    Device* device_;
    Features features_;
    bool persistent_;
    uint32_t paths_per_warp_;
    uint32_t warps_;
    Buffer<PoolView::Field> pools_;

    uint64_t paths_per_launch_;
};

}  // namespace rekindle
