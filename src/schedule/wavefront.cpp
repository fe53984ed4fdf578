#include "schedule/wavefront.h"

#include <algorithm>
#include <numeric>

#include "device/launch.h"
#include "schedule/variants.h"

namespace rekindle {
namespace {

/// A GPU needs a deep pool to hide the ends of its launches, and on the CPU a small one stays in
/// the cache. Regeneration must also refill its pool many times, or most of its steps would be the
/// drain.
uint32_t pool_size_for(const SchedulerSetup& setup) {
    if (setup.options.pool != 0) return setup.options.pool;
    const uint64_t processors = setup.device->info().processors;
    const bool gpu = setup.device->info().backend == Backend::Cuda;
    const uint64_t size = gpu ? 16384 * processors
                              : std::clamp(setup.paths / 1024, 64 * processors, 4096 * processors);
    const uint64_t refills = !setup.options.kind->regenerates ? 1 : (gpu ? 24 : 512);
    return warps_for(std::min(size, (setup.paths + refills - 1) / refills)) * warp_size;
}

}  // namespace

WavefrontScheduler::WavefrontScheduler(const SchedulerSetup& setup, Loop loop, Packing packing)
    : setup_(setup),
      loop_(loop),
      pool_(*setup.device, pool_size_for(setup)),
      states_(*setup.device, pool_.view().size(), "the paths in flight (lower `pool`)"),
      live_paths_(*setup.device, 1, "the live count"),
      wave_{{}, pool_.view(), states_.data(), 0, nullptr, nullptr, 0} {
    states_.clear();
    live_paths_.clear();
    const Features features = setup.features;
    if (has_any(features, feature::clear_surfaces) && !has_any(features, feature::media))
        allocate_unsettled();
    const bool has_stragglers = setup.options.kind->cuts_off && has_openings(features);
    if (packing == Packing::On || has_stragglers) allocate_packing();
    preload();
}

void WavefrontScheduler::allocate_unsettled() {
    unsettled_ = {*setup_.device, pool_size(), "the paths in flight (lower `pool`)"};
    unsettled_count_ = {*setup_.device, 1, "the paths in flight"};
    unsettled_count_.clear();
    wave_.unsettled = unsettled_.data();
    wave_.unsettled_count = unsettled_count_.data();
}

void WavefrontScheduler::allocate_packing() {
    Device& device = *setup_.device;
    const uint32_t size = pool_size();
    std::vector<uint32_t> all_slots(size);
    std::iota(all_slots.begin(), all_slots.end(), 0);
    for (Buffer<uint32_t>& list : lists_)
        list = {device, all_slots, "the survivors (lower `pool`)"};
    list_sizes_ = {device, std::array{size, size, size}, "the survivors"};
    compactor_.emplace(device, size);
}

/// The count and the compaction choose their own kernels, so they run once on the empty pool.
void WavefrontScheduler::preload() {
    Device& device = *setup_.device;
    with_variant(setup_.features, false, [&]<Features F>() {
        preload_kernels<RegenerateKernel, IntersectKernel<F>, ShadeKernel<F>, ConnectKernel<F>,
                        FollowKernel<F>>(device);
    });
    count_nonzero(device, setup_.options.count_with, states_.data(), 1, live_paths_.data());
    if (!compactor_) return;
    compactor_->compact(lists_[0].data(), states_.data(), list_sizes_.data(), pool_size(),
                        lists_[1].data(), list_sizes_.data() + 1);
}

void WavefrontScheduler::run(TraceTask task, SampleQueue& queue) {
    queue_ = &queue;
    wave_.task = task;
    wave_.step = 0;
    loop_(*this);
}

bool WavefrontScheduler::samples_remain() { return queue_->remaining() > 0 && queue_->poll() > 0; }

/// The last batch launches no more lanes than there are paths left.
void WavefrontScheduler::fill() {
    launch_size_ = wave_.slots = uint32_t(std::min<uint64_t>(pool_size(), queue_->remaining()));
    wave_.packed = nullptr;
    current_list_ = 0;
    if (compactor_) list_sizes_.upload({&wave_.slots, 1});
    steps_in_batch_ = 0;
    regenerated_ = false;
    start_paths();
}

void WavefrontScheduler::regenerate() {
    regenerated_ = true;
    start_paths();
}

void WavefrontScheduler::start_paths() {
    wave_.task.queue = queue_->view();
    if (queue_->remaining() == 0) return;
    launch(*setup_.device, RegenerateKernel{wave_}, warps_for(wave_.slots));
}

void WavefrontScheduler::step() {
    if (past_depth_limit()) return;
    Device& device = *setup_.device;
    const uint32_t warps = warps_for(launch_size_);
    with_variant(setup_.features, wave_.task.counters.traced(), [&]<Features F>() {
        launch(device, IntersectKernel<F>{wave_}, warps);
        launch(device, ShadeKernel<F>{wave_}, warps);
        if (has_any(setup_.features, feature::media))
            return launch(device, FollowKernel<F>{wave_}, warps);
        launch(device, ConnectKernel<F>{wave_}, warps);
        if (wave_.unsettled == nullptr) return;
        FollowKernel<F> follow{wave_};
        follow.packed = wave_.unsettled;
        follow.packed_count = wave_.unsettled_count;
        launch(device, follow, warps);
        unsettled_count_.clear();
    });
    ++wave_.step;
    ++steps_in_batch_;
}

void WavefrontScheduler::step_to_depth_limit() {
    constexpr uint32_t long_batch = 1024;  // a K of millions must not step an empty pool for hours
    for (uint32_t steps = 1;; ++steps) {
        step();
        const bool past_k = steps >= wave_.task.estimator.max_depth;
        if (past_k && compactor_) pack_survivors();  // the few that have gone through openings
        if ((past_k || steps % long_batch == 0) && count_live_paths() == 0) return;
    }
}

/// Passing through a hidden light, a hole or a pane takes a step but is no segment, so such paths
/// end later.
bool WavefrontScheduler::past_depth_limit() const {
    const Estimator& estimator = wave_.task.estimator;
    const bool may_pass = estimator.hide_emitters || has_openings(setup_.features);
    return !regenerated_ && !may_pass && steps_in_batch_ >= estimator.max_depth;
}

void WavefrontScheduler::pack_survivors() {
    if (past_depth_limit()) return;
    const size_t from = current_list_;
    const size_t to = current_list_ = from == 1 ? 2 : 1;
    compactor_->compact(lists_[from].data(), states_.data(), list_sizes_.data() + from,
                        launch_size_, lists_[to].data(), list_sizes_.data() + to);
    wave_.packed = lists_[to].data();
    wave_.packed_count = list_sizes_.data() + to;
}

uint32_t WavefrontScheduler::count_live_paths() {
    if (past_depth_limit()) return 0;
    if (wave_.packed != nullptr) return launch_size_ = list_sizes_.read(current_list_);
    live_paths_.clear();
    count_nonzero(*setup_.device, setup_.options.count_with, states_.data(), wave_.slots,
                  live_paths_.data());
    return uint32_t(live_paths_.read());
}

}  // namespace rekindle
