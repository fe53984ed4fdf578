#include "schedule/tile_driver.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "schedule/pacer.h"
#include "schedule/path_stream.h"

namespace rekindle {
namespace {

/// The paths from `first` to the queue's end. Threads take them by stretches of the list of pixels.
struct Round {
    uint64_t first;
    uint32_t stretch;
    std::atomic<uint32_t> next_place = 0;
};

/// One thread's share of a round.
template <Features F>
void trace_stretches(const TraceTask& task, Round& round, uint32_t thread) {
    const QueueView& queue = task.queue;
    const auto stream = std::make_unique<PathStream<F, TraceTask>>(task);
    Tally tally{};
    const auto step = [&] {
        stream->step(tally, [&](const Path& path) {
            if (queue.turns == nullptr) {
                task.finish<Access::Alone>(path);
            } else {  // the pixel may stand in another thread's stretch too
                task.finish<Access::Shared>(path);
            }
        });
    };
    const auto flush = [&](LaneCounts& lanes) {
        for (uint64_t* count : {&lanes.launched, &lanes.in_busy_warps, &lanes.active})
            atomic_add(count, uint64_t{tally.closest_rays});
        tally.flush(task.counters, thread);
    };
    CounterShard& shard = task.counters.shards[thread % counter_shards];

    const uint64_t first_pass = round.first - round.first % queue.pixel_count;
    for (uint32_t from = 0;
         (from = round.next_place.fetch_add(round.stretch)) < queue.pixel_count;) {
        const uint32_t to = std::min(from + round.stretch, queue.pixel_count);
        for (uint32_t place = from; place < to; ++place) {
            for (uint64_t id = first_pass + place; id < queue.end; id += queue.pixel_count) {
                if (id < round.first) continue;
                while (!stream->has_room()) step();
                stream->start(id);
            }
        }
        flush(shard.steady);
    }
    while (!stream->empty()) step();
    flush(shard.drain);
}

using StretchTracer = void (*)(const TraceTask&, Round&, uint32_t);

class TileDriver final : public Scheduler {
public:
    explicit TileDriver(const SchedulerSetup& setup)
        : device_(setup.device),
          tracer_(with_variant(
              setup.features, false,
              []<Features F>() -> StretchTracer { return trace_stretches<cpu_variant<F>>; })),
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
        const int threads = device_->info().processors;
        Round round{
            std::exchange(*task.queue.next, task.queue.end),
            std::clamp(task.queue.pixel_count / (32U * threads), 1U, uint32_t{Tiles::area})};
        device_->before_launch();
#pragma omp parallel for num_threads(threads) schedule(static, 1)
        for (int thread = 0; thread < threads; ++thread) tracer_(task, round, thread);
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
