#include "rekindle/gpu_model.h"

#include <algorithm>
#include <cmath>

#include "device/warp.h"

namespace rekindle {
namespace {

/// How many more steps a GPU's pool would wait for its longest path than this run's did. The
/// longest of n geometric lengths grows as log n, up to the depth limit.
double further_steps(const RunReport& traced) {
    constexpr double launches_a_step = 4;
    constexpr double log2_of_gpu_pool = 21;
    if (traced.paths == 0) return 0;
    const double batches = std::max(double(traced.paths) / traced.pool, 1.0);
    const double steps = double(traced.usage.launches) / launches_a_step / batches;
    const double on_gpu = steps * log2_of_gpu_pool / std::log2(std::max(traced.pool, 2U));
    return std::max(std::min(on_gpu, double(traced.max_depth)) - steps, 0.0);
}

}  // namespace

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
    // Nothing is queued behind a step whose count the host waits for.
    const bool stalls = waits && 6 * traced.usage.host_waits > traced.usage.launches;
    // A CPU's pool is a miniature of a GPU's, so a launch counts once for each of the pool's warps.
    const uint64_t launches = traced.usage.launches * warps_for(traced.pool);
    return {{
        {"traversal_steps", each(true, totals.traversal.launched / lanes_in_warp), 0.275},
        {"shading_steps", each(materials, totals.shading_steps), 7.07},
        {"lone_shading_steps", each(alone, totals.shading_steps), 9.07},
        {"rays", each(true, totals.rays()), 0.167},
        {"rays_between_kernels", each(!kind.one_kernel, totals.rays()), 0.058},
        {"launches", each(!kind.one_kernel, launches), 0.379},
        {"stalled_launches", each(stalls, launches), 0.62},
        {"further_steps", waits && materials ? further_steps(traced) : 0, 0.135},
    }};
}

}  // namespace rekindle
