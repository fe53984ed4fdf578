// `persistent`, as a CPU runs it best. Each thread takes tile after tile, and feeds their paths to
// a stream of its own, which stream/path_stream.h steps.
#pragma once

#include "schedule/scheduler.h"

namespace rekindle {

/// The device must be a CPU.
std::unique_ptr<Scheduler> make_tile_driver(const SchedulerSetup& setup);

}  // namespace rekindle
