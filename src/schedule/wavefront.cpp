#include "schedule/wavefront.h"

#include <algorithm>
#include <numeric>

#include "device/launch.h"
#include "schedule/variants.h"

namespace rekindle {

namespace {

/// When the host looks at a batch's live count, which makes it wait for the device, and when it
/// ends the batch without looking.
struct Pace {
    uint64_t first_look;
    uint64_t steps_between_looks;
    uint64_t last_step;
};

Pace pace_of(SchedulerKind kind, const Estimator& estimator) {
    constexpr uint64_t never = UINT64_MAX;
    constexpr uint64_t long_batch = 1024;  // past this, even `fixed-k` stops stepping an empty pool
    // Passing through a hidden light takes a step but is no segment, so such paths end later.
    const uint64_t limit = estimator.hide_emitters ? never : estimator.max_depth;
    switch (kind) {
        case SchedulerKind::FixedK:
            if (estimator.max_depth > long_batch) return {long_batch, long_batch, limit};
            return {estimator.max_depth, 1, limit};
        case SchedulerKind::WaitAll: return {1, 1, limit};
        case SchedulerKind::Compact: return {4, 4, limit};
        default: return {4, 4, never};
    }
}

}  // namespace

void WavefrontScheduler::run(TraceTask task, SampleQueue& queue) {
    Wavefront wave{task, pool_.view(), states_.data(), 0, nullptr, nullptr, 0};
    while (queue.poll() > 0) run_batch(wave, queue);
}

/// Naive termination and regeneration, side by side. A batch fills the pool and steps until it is
/// empty. `regen` refills it at every step, so its first batch is the whole render.
void WavefrontScheduler::run_batch(Wavefront& wave, SampleQueue& queue) {
    using enum SchedulerKind;
    const SchedulerKind kind = options_.kind;
    const Pace pace = pace_of(kind, wave.task.estimator);

    start_batch(wave, queue);
    uint32_t launch_size = wave.slots;
    for (uint64_t step = 1;; ++step) {
        advance(wave, launch_size);

        if (step == pace.last_step) return;  // all that `fixed-k` does
        if (kind == Regen) regenerate(wave, queue);
        if (kind == Compact) pack_survivors(wave, launch_size);

        if (step < pace.first_look || step % pace.steps_between_looks != 0) continue;
        if (kind == Regen && queue.remaining() > 0 && queue.poll() > 0) continue;
        const uint32_t live_paths = count_live_paths(wave);
        if (live_paths == 0) return;
        if (kind == Compact) launch_size = live_paths;
    }
}

/// The last batch launches no more lanes than there are paths left.
void WavefrontScheduler::start_batch(Wavefront& wave, const SampleQueue& queue) {
    wave.slots = uint32_t(std::min<uint64_t>(pool_size(), queue.remaining()));
    wave.packed = nullptr;
    current_list_ = 0;
    if (compactor_) list_sizes_.upload({&wave.slots, 1});
    regenerate(wave, queue);
}

void WavefrontScheduler::regenerate(Wavefront& wave, const SampleQueue& queue) {
    wave.task.queue = queue.view();
    if (queue.remaining() > 0) launch(*device_, RegenerateKernel{wave}, warps_for(wave.slots));
}

/// One path step.
void WavefrontScheduler::advance(Wavefront& wave, uint32_t launch_size) {
    with_variant(features_, wave.task.counters.traced(), [&]<Features F>() {
        launch(*device_, IntersectKernel<F>{wave}, warps_for(launch_size));
        launch(*device_, ShadeKernel<(F & feature::all)>{wave}, warps_for(launch_size));
        launch(*device_, ConnectKernel<F>{wave}, warps_for(launch_size));
    });
    ++wave.step;
}

void WavefrontScheduler::pack_survivors(Wavefront& wave, uint32_t launch_size) {
    const size_t from = current_list_;
    const size_t to = current_list_ = from == 1 ? 2 : 1;
    compactor_->compact(lists_[from].data(), states_.data(), list_sizes_.data() + from, launch_size,
                        lists_[to].data(), list_sizes_.data() + to);
    wave.packed = lists_[to].data();
    wave.packed_count = list_sizes_.data() + to;
}

uint32_t WavefrontScheduler::count_live_paths(const Wavefront& wave) {
    if (wave.packed != nullptr) return list_sizes_.read(current_list_);
    live_paths_.clear();
    count_nonzero(*device_, options_.count_with, states_.data(), wave.slots, live_paths_.data());
    return uint32_t(live_paths_.read());
}

namespace {

/// A GPU needs a deep pool to hide the ends of its launches, and on the CPU a small one stays in
/// the cache. `regen` must also refill its pool many times, or most of its steps would be the
/// drain.
uint32_t default_pool(const DeviceInfo& device, SchedulerKind kind, uint64_t paths) {
    const uint64_t processors = device.processors;
    const bool gpu = device.backend == Backend::Cuda;
    const uint64_t size =
        gpu ? 16384 * processors : std::clamp(paths / 1024, 64 * processors, 4096 * processors);
    const uint64_t refills = kind != SchedulerKind::Regen ? 1 : (gpu ? 24 : 512);
    return warps_for(std::min(size, (paths + refills - 1) / refills)) * warp_size;
}

}  // namespace

WavefrontScheduler::WavefrontScheduler(Device& device, const SchedulerOptions& options,
                                       Features features, uint64_t paths)
    : device_(&device),
      options_(options),
      features_(features),
      pool_(device,
            options.pool != 0 ? options.pool : default_pool(device.info(), options.kind, paths)),
      states_(device, pool_.view().size(), "the paths in flight (lower --pool)"),
      live_paths_(device, 1, "the live count") {
    states_.clear();
    if (options.kind != SchedulerKind::Compact) return;
    const auto size = uint32_t(states_.size());
    std::vector<uint32_t> all_slots(size);
    std::iota(all_slots.begin(), all_slots.end(), 0);
    for (Buffer<uint32_t>& list : lists_)
        list = {device, all_slots, "the survivors (lower --pool)"};
    list_sizes_ = {device, std::array{size, size, size}, "the survivors"};
    compactor_.emplace(device, size);
}

}  // namespace rekindle
