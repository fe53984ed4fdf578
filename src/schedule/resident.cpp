#include "schedule/resident.h"

namespace rekindle {
namespace {

uint32_t warps_for_pool(uint32_t pool, uint32_t paths_per_warp, uint32_t most_warps) {
    return pool == 0 ? most_warps : std::min(most_warps, (pool - 1) / paths_per_warp + 1);
}

}  // namespace

ResidentScheduler::ResidentScheduler(const SchedulerSetup& setup, ResidentKernel kernel)
    : kernel_(std::move(kernel)),
      paths_per_warp_(kernel_.has_pools ? slots_per_warp : warp_size),
      warps_(warps_for_pool(setup.options.pool, paths_per_warp_, kernel_.most_warps)),
      pools_(*setup.device, kernel_.has_pools ? pool_fields(warps_) : 0, "the paths in flight"),
      pacer_(uint64_t{warps_} * 8192, uint64_t{warps_} * paths_per_warp_ * 16) {}

void ResidentScheduler::run(TraceTask task, SampleQueue& queue) {
    const auto trace = [&](const QueueView& slice) {
        task.queue = slice;
        kernel_.launch(task, pools_.data(), warps_);
    };
    if (task.counters.traced()) {  // warps number their steps from a launch, so there is only one
        while (const uint64_t remaining = queue.poll()) trace(queue.slice(remaining));
    } else {
        pacer_.run(queue, trace);
    }
}

}  // namespace rekindle
