#include "schedule/scheduler.h"

#include "schedule/resident.h"
#include "schedule/wavefront.h"

namespace rekindle {

std::unique_ptr<Scheduler> make_scheduler(Device& device, const SchedulerOptions& options,
                                          Features features, uint64_t paths) {
    if (options.kind == SchedulerKind::Megakernel || options.kind == SchedulerKind::Persistent) {
        return std::make_unique<ResidentScheduler>(device, options, features);
    }
    return std::make_unique<WavefrontScheduler>(device, options, features, paths);
}

}  // namespace rekindle
