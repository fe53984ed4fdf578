#pragma once

#include <functional>

#include "device/buffer.h"
#include "schedule/job.h"

namespace rekindle {

/// Told now and then how many paths of a run have started. If it returns false, the run ends as
/// soon as every pixel has the same number of samples.
using Monitor = std::function<bool(uint64_t paths_started)>;

/// The paths that a scheduler has yet to start, handed out on the device.
class SampleQueue {
public:
    /// The pixels go out in tiles, so that a warp's camera rays stay together.
    SampleQueue(Device& device, Pixel corner, int width, int height);

    /// Queues `count` samples of every pixel.
    void open(uint32_t first_sample, uint32_t count, Monitor monitor = {});

    /// Waits for the device, reports to the monitor, and returns how many paths have not started.
    uint64_t poll();
    /// As of the last `poll`.
    uint64_t remaining() const { return end_ - next_; }

    QueueView view() const;
    /// A view that runs dry after `paths` more. Call `poll` before the next one.
    QueueView slice(uint64_t paths);

    /// One past the last sample that is queued. It is lower if the monitor stopped the run.
    uint32_t end_sample() const { return uint32_t(end_ / pixels_.size()); }

private:
    Buffer<Pixel> pixels_;
    Buffer<uint64_t> counter_;
    Monitor monitor_;
    uint64_t first_ = 0;
    uint64_t next_ = 0;
    uint64_t slice_end_ = 0;
    uint64_t end_ = 0;
};

}  // namespace rekindle
