#include "schedule/tile_driver.h"

#include <omp.h>

#include <algorithm>
#include <utility>

#include "schedule/pacer.h"
#include "schedule/stream/path_stream.h"

namespace rekindle {
namespace {

/// Adds the paths from `first` to the queue's end whose pixels are in one stretch of its list.
void add_stretch(PathStream& stream, const QueueView& queue, uint64_t first, uint32_t from,
                 uint32_t to) {
    const uint64_t first_pass = first - first % queue.pixel_count;
    for (uint32_t place = from; place < to; ++place) {
        for (uint64_t id = first_pass + place; id < queue.end; id += queue.pixel_count) {
            if (id >= first) stream.add(id);
        }
    }
}

class TileDriver final : public Scheduler {
public:
    explicit TileDriver(const SchedulerSetup& setup)
        : device_(setup.device),
          features_(setup.features),
          pacer_(uint64_t(setup.device->info().processors) * 8192,
                 uint64_t(setup.device->info().processors) * 256) {}

    void run(TraceTask task, SampleQueue& queue) override {
        pacer_.run(queue, [&](const QueueView& slice) {
            task.queue = slice;
            trace_round(task);
        });
    }

    uint32_t pool_size() const override { return device_->info().processors; }
    int warp_width() const override { return 1; }

private:
    /// A stretch is a tile, or less if that would leave a thread with few of them.
    void trace_round(const TraceTask& task) const {
        const uint64_t first = std::exchange(*task.queue.next, task.queue.end);
        const uint32_t pixels = task.queue.pixel_count;
        const int threads = device_->info().processors;
        const uint32_t length = std::clamp(pixels / (32U * threads), 1U, uint32_t{Tiles::area});
        device_->before_launch();
#pragma omp parallel num_threads(threads)
        {
            PathStream stream(task, features_, omp_get_thread_num());
#pragma omp for schedule(dynamic) nowait
            for (uint32_t from = 0; from < pixels; from += length) {
                add_stretch(stream, task.queue, first, from, std::min(from + length, pixels));
            }
            stream.drain();
        }
        device_->after_launch(TraceTask::persistent_name);
    }

    Device* device_;
    Features features_;
    Pacer pacer_;
};

}  // namespace

std::unique_ptr<Scheduler> make_tile_driver(const SchedulerSetup& setup) {
    return std::make_unique<TileDriver>(setup);
}

}  // namespace rekindle
