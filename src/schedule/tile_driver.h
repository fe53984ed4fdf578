// `persistent`, as a CPU runs it best. A thread has no lanes to keep busy, so it needs no lists and
// no ballots: it takes a tile, and follows each of its paths to the end.
#pragma once

#include "schedule/scheduler.h"

namespace rekindle {

/// The device must be a CPU.
std::unique_ptr<Scheduler> make_tile_driver(const SchedulerSetup& setup);

}  // namespace rekindle
