#include "schedule/tile_driver.h"

#include <algorithm>
#include <utility>

#include "schedule/pacer.h"
#include "schedule/whole_path.h"

namespace rekindle {
namespace {

/// Traces the paths from `first` to the queue's end whose pixels are in one stretch of its list.
/// The last stretch counts as the drain.
template <Features F>
void trace_stretch(const TraceTask& task, uint64_t first, uint32_t from, uint32_t to) {
    const QueueView& queue = task.queue;
    const uint64_t first_pass = first - first % queue.pixel_count;
    Tally tally{};
    for (uint32_t place = from; place < to; ++place) {
        for (uint64_t id = first_pass + place; id < queue.end; id += queue.pixel_count) {
            if (id < first) continue;
            Path path = task.start(id);
            trace_whole_path<F>(task, path, tally);
            if (queue.turns == nullptr) {
                task.finish<Access::Alone>(path);
            } else {  // the pixel may stand in another thread's stretch too
                task.finish<Access::Shared>(path);
            }
        }
        if (place + 1 < to && tally.closest_rays < (1U << 26)) continue;
        CounterShard& shard = task.counters.shards[from / Tiles::area % counter_shards];
        LaneCounts& lanes = to < queue.pixel_count ? shard.steady : shard.drain;
        for (uint64_t* count : {&lanes.launched, &lanes.in_busy_warps, &lanes.active})
            atomic_add(count, uint64_t{tally.closest_rays});
        tally.flush(task.counters, from / Tiles::area);
    }
}

using StretchTracer = void (*)(const TraceTask&, uint64_t, uint32_t, uint32_t);

class TileDriver final : public Scheduler {
public:
    explicit TileDriver(const SchedulerSetup& setup)
        : device_(setup.device),
          tracer_(with_variant(
              setup.features, false,
              []<Features F>() -> StretchTracer { return trace_stretch<cpu_variant<F>>; })),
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
#pragma omp parallel for num_threads(threads) schedule(dynamic)
        for (uint32_t from = 0; from < pixels; from += length) {
            tracer_(task, first, from, std::min(from + length, pixels));
        }
        device_->after_launch(TraceTask::persistent_name);
    }

    Device* device_;
    StretchTracer tracer_;
    Pacer pacer_;
};

}  // namespace

std::unique_ptr<Scheduler> make_tile_driver(const SchedulerSetup& setup) {
    return std::make_unique<TileDriver>(setup);
}

}  // namespace rekindle
