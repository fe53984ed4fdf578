#include "rekindle/gpu_model.h"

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
    const bool wavefront = !kind.one_kernel;
    const bool refills = kind.one_kernel && kind.regenerates;
    const bool diffuse = traced.only_diffuse;
    const uint64_t busy_steps = totals.lanes().in_busy_warps / lanes_in_warp;
    // A CPU's pool is a miniature of a GPU's, so a launch counts once for each of the pool's warps.
    const uint64_t launches = traced.usage.launches * (traced.pool / lanes_in_warp);
    return {{
        {"traversal_steps", each(true, totals.traversal.launched / lanes_in_warp), 1},
        {"diffuse_shading_steps", each(diffuse, totals.shading_steps), 1},
        {"other_shading_steps", each(!diffuse, totals.shading_steps), 1},
        // The warps of `megakernel` each fetch the materials' code for themselves.
        {"lone_shading_steps", each(!diffuse && !wavefront && !refills, totals.shading_steps), 1},
        {"pool_accesses", each(wavefront, busy_steps), 1},
        {"refills", each(refills, busy_steps), 1},
        {"launches", each(wavefront, launches), 1},
    }};
}

}  // namespace rekindle
