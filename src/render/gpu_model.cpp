#include "rekindle/gpu_model.h"

#include "device/warp.h"

namespace rekindle {

double GpuBill::seconds_per_path() const {
    double nanoseconds = 0;
    for (const GpuCost& cost : costs) nanoseconds += cost.count * cost.nanoseconds;
    return nanoseconds / 1e9;
}

/// bench/gpu_model.py fits the prices.
GpuBill model_gpu(const RunReport& traced) {
    const SchedulerKind& kind = *traced.scheduler;
    const Totals& totals = traced.totals;
    const auto each = [&](bool applies, uint64_t count) {
        return applies && traced.paths > 0 ? double(count) / double(traced.paths) : 0;
    };
    // Diffuse shading is too short to tell from the traversal around it.
    const bool materials = !traced.only_diffuse;
    // Warps that do not shade in step each fetch the materials' code for themselves.
    const bool alone = materials && kind.one_kernel && !kind.regenerates;
    // These go on launching until the pool's longest path has ended, and materials make it longer.
    const bool waits = !kind.one_kernel && !kind.regenerates && !kind.cuts_off;
    // A CPU's pool is a miniature of a GPU's, so a launch counts once for each of the pool's warps.
    const uint64_t launches = traced.usage.launches * warps_for(traced.pool);
    return {{
        {"traversal_steps", each(true, totals.traversal.launched / lanes_in_warp), 0.323},
        {"shading_steps", each(materials, totals.shading_steps), 9.95},
        {"lone_shading_steps", each(alone, totals.shading_steps), 5.72},
        {"rays", each(true, totals.rays()), 0.133},
        {"rays_between_kernels", each(!kind.one_kernel, totals.rays()), 0.103},
        {"launches", each(!kind.one_kernel, launches), 0.579},
        {"waiting_launches", each(waits && materials, launches), 1.41},
    }};
}

}  // namespace rekindle
