// What every scheduler offers. scheduler_table.cpp lists them, and wavefront_loops.cpp is the place
// to start reading.
#pragma once

#include <memory>

#include "parallel/count.h"
#include "rekindle/schedulers.h"
#include "schedule/sample_queue.h"

namespace rekindle {

inline constexpr uint32_t max_pool_size = 1U << 26;

struct SchedulerOptions {
    const SchedulerKind* kind = &scheduler_named(default_scheduler);
    uint32_t pool = 0;  ///< paths in flight; zero lets the scheduler choose
    ReduceMethod count_with = ReduceMethod::GridStride;
    /// Whether a CPU may do without warps, as tile_driver.h does, since nobody asked to see them.
    bool any_driver = false;

    bool operator==(const SchedulerOptions&) const = default;
};

/// All that a scheduler is built for.
struct SchedulerSetup {
    Device* device;
    SchedulerOptions options;
    Features features;  ///< those that the scene needs
    uint64_t paths;     ///< about how many a run will have

    bool operator==(const SchedulerSetup&) const = default;
};

class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// Traces every path in the queue to its end. `task.queue` is set from `queue`.
    virtual void run(TraceTask task, SampleQueue& queue) = 0;

    /// How many paths it keeps in flight at most.
    virtual uint32_t pool_size() const = 0;
    virtual int warp_width() const { return warp_size; }
};

std::unique_ptr<Scheduler> make_scheduler(const SchedulerSetup& setup);

}  // namespace rekindle
