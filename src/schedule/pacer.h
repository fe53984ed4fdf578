#pragma once

#include <algorithm>

#include "core/stopwatch.h"
#include "schedule/sample_queue.h"

namespace rekindle {

/// Cuts a long run into slices of about a quarter of a second, so that the host can show progress
/// and a display's watchdog does not end the kernel. Each finishes the paths that it started.
class Pacer {
public:
    /// In paths: the size of the first slice, and the least of the later ones.
    Pacer(uint64_t first, uint64_t least) : size_(first), least_(least) {}

    /// Calls `trace(slice)` until the queue is empty.
    template <class Trace>
    void run(SampleQueue& queue, Trace trace) {
        constexpr double seconds_per_slice = 0.25;
        for (uint64_t remaining = queue.poll(); remaining > 0; remaining = queue.ask_monitor()) {
            const uint64_t paths = remaining < size_ * 3 / 2 ? remaining : size_;
            const Stopwatch clock;
            trace(queue.slice(paths));
            queue.catch_up();

            const double growth = std::min(seconds_per_slice / clock.seconds(), 16.0);
            size_ = std::max(uint64_t(double(paths) * growth), least_);
        }
    }

private:
    uint64_t size_;
    uint64_t least_;
};

}  // namespace rekindle
