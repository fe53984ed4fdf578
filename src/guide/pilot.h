// Launches the pilot's paths.
#pragma once

#include "guide/pilot_task.h"
#include "schedule/counters.h"

namespace rekindle {

class Pilot {
public:
    /// No launch will have more than `most_paths`.
    Pilot(Device& device, Features features, uint32_t most_paths);

    /// Few enough for a display's watchdog, and for a quick answer to Ctrl-C.
    uint32_t paths_per_launch() const { return uint32_t(lessons_.size()); }

    /// Fills in the task's queue, counters and lessons, and queues that many of its paths.
    void run(PilotTask task, uint32_t paths);

private:
    Device* device_;
    Features features_;
    uint32_t warps_;
    Buffer<PoolView::Field> pools_;
    Buffer<Lessons> lessons_;
    Buffer<uint64_t> next_path_;
    Counters counters_;
};

}  // namespace rekindle
