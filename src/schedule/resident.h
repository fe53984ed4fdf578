// Schedulers that are one kernel, with no more warps than the device runs at once.
#pragma once

#include <functional>

#include "device/launch.h"
#include "schedule/pacer.h"
#include "schedule/persistent.h"
#include "schedule/scheduler.h"
#include "schedule/variants.h"

namespace rekindle {

/// What the host must know of such a kernel.
struct ResidentKernel {
    uint32_t most_warps;  ///< that can be resident
    bool has_pools;       ///< or else its paths stay in registers
    std::function<void(const TraceTask&, PoolView::Field* pools, uint32_t warps)> launch;
};

class ResidentScheduler final : public Scheduler {
public:
    /// The pool is rounded up to whole warps, and down to those that can be resident.
    ResidentScheduler(const SchedulerSetup& setup, ResidentKernel kernel);

    void run(TraceTask task, SampleQueue& queue) override;
    uint32_t pool_size() const override { return warps_ * paths_per_warp_; }

private:
    ResidentKernel kernel_;
    uint32_t paths_per_warp_;
    uint32_t warps_;
    Buffer<PoolView::Field> pools_;
    Pacer pacer_;
};

/// The kernel is built from a `TraceTask`, and then from its `pools` if it has such a member.
template <template <Features> class Kernel>
std::unique_ptr<Scheduler> make_resident(const SchedulerSetup& setup) {
    constexpr bool has_pools = requires(Kernel<feature::none> kernel) { kernel.pools; };
    const uint32_t most_warps = with_variant(setup.features, false, [&]<Features F>() {
        return resident_warps<Kernel<F>>(*setup.device);
    });
    const auto launch_variant = [setup](const TraceTask& task, PoolView::Field* pools,
                                        uint32_t warps) {
        with_variant(setup.features, task.counters.traced(), [&]<Features F>() {
            if constexpr (has_pools) {
                launch(*setup.device, Kernel<F>{task, pools}, warps);
            } else {
                launch(*setup.device, Kernel<F>{task}, warps);
            }
        });
    };
    return std::make_unique<ResidentScheduler>(
        setup, ResidentKernel{most_warps, has_pools, launch_variant});
}

}  // namespace rekindle
