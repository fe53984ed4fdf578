#include "schedule/resident.h"

#include <algorithm>

#include "core/stopwatch.h"

namespace rekindle {

ResidentScheduler::ResidentScheduler(const SchedulerSetup& setup, ResidentKernel kernel)
    : kernel_(std::move(kernel)),
      paths_per_warp_(std::max<uint32_t>(kernel_.slots_per_warp, warp_size)),
      warps_(kernel_.most_warps) {
    const uint32_t pool = setup.options.pool;
    if (pool != 0) warps_ = std::min(warps_, (pool - 1) / paths_per_warp_ + 1);
    pools_ = {*setup.device, size_t{warps_} * kernel_.slots_per_warp * PoolView::fields,
              "the paths in flight"};
    paths_per_launch_ = uint64_t{warps_} * 8192;
}

/// A long run is cut into launches of about a quarter of a second, so that the host can show
/// progress and a display's watchdog does not end the kernel. Each finishes the paths it started.
void ResidentScheduler::run(TraceTask task, SampleQueue& queue) {
    constexpr double seconds_per_launch = 0.25;
    const bool tracing = task.counters.traced();  // warps number their steps from a launch

    for (uint64_t remaining = queue.poll(); remaining > 0;) {
        const uint64_t paths =
            tracing || remaining < paths_per_launch_ * 3 / 2 ? remaining : paths_per_launch_;
        const Stopwatch clock;
        task.queue = queue.slice(paths);
        kernel_.launch(task, pools_.data(), warps_);
        remaining = queue.poll();

        const double growth = std::min(seconds_per_launch / clock.seconds(), 16.0);
        paths_per_launch_ = std::max(uint64_t(double(paths) * growth), uint64_t{pool_size()} * 16);
    }
}

}  // namespace rekindle
