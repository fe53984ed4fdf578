// One estimator, six schedules. A scheduler decides where and when a path runs, never what it does,
// so at one depth limit all six give the same bytes.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "parallel/count.h"
#include "schedule/sample_queue.h"

namespace rekindle {

/// What becomes of a lane whose path has died:
enum class SchedulerKind : uint8_t {
    FixedK,      ///< it idles, and the batch is cut off after K steps
    WaitAll,     ///< it idles, and the host reads the live count at each step until it is zero
    Compact,     ///< it is left out of the next step, for which the survivors are packed
    Regen,       ///< it starts the next sample
    Megakernel,  ///< it idles until its warp is done
    Persistent,  ///< it takes another ray, without waiting for its warp's longest
};

inline constexpr std::array<std::string_view, 6> scheduler_names = {
    "fixed-k", "wait-all", "compact", "regen", "megakernel", "persistent"};

inline std::string_view name_of(SchedulerKind kind) { return scheduler_names.at(size_t(kind)); }

struct SchedulerOptions {
    SchedulerKind kind = SchedulerKind::Persistent;
    uint32_t pool = 0;  ///< paths in flight; zero lets the scheduler choose
    ReduceMethod count_with = ReduceMethod::GridStride;
};

class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// Traces every path in the queue to its end. `task.queue` is set from `queue`.
    virtual void run(TraceTask task, SampleQueue& queue) = 0;

    /// How many paths it keeps in flight at most.
    virtual uint32_t pool_size() const = 0;
};

/// `features` are those that the scene needs. `paths` is about how many a run will have.
std::unique_ptr<Scheduler> make_scheduler(Device& device, const SchedulerOptions& options,
                                          Features features, uint64_t paths);

}  // namespace rekindle
