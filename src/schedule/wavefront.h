#pragma once

#include <optional>

#include "parallel/compact.h"
#include "schedule/scheduler.h"
#include "schedule/wavefront_kernels.h"

namespace rekindle {

/// `fixed-k`, `wait-all`, `compact` and `regen`: the same kernels, in one loop.
class WavefrontScheduler final : public Scheduler {
public:
    WavefrontScheduler(Device& device, const SchedulerOptions& options, Features features,
                       uint64_t paths);

    /// Under `fixed-k`, K is the task's depth limit.
    void run(TraceTask task, SampleQueue& queue) override;
    uint32_t pool_size() const override { return pool_.view().size(); }

private:
    void run_batch(Wavefront& wave, SampleQueue& queue);
    void start_batch(Wavefront& wave, const SampleQueue& queue);
    void regenerate(Wavefront& wave, const SampleQueue& queue);
    void advance(Wavefront& wave, uint32_t launch_size);
    void pack_survivors(Wavefront& wave, uint32_t launch_size);
    uint32_t count_live_paths(const Wavefront& wave);

    Device* device_;
    SchedulerOptions options_;
    Features features_;
    PathPool pool_;
    Buffer<uint32_t> states_;
    Buffer<uint64_t> live_paths_;

    /// For `compact`: the list of all slots, then two lists that take turns, and their lengths.
    std::array<Buffer<uint32_t>, 3> lists_;
    Buffer<uint32_t> list_sizes_;
    size_t current_list_ = 0;
    std::optional<Compactor> compactor_;
};

}  // namespace rekindle
