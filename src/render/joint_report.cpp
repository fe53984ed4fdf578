#include "render/joint_report.h"

#include <algorithm>
#include <bit>

namespace rekindle {

RunReport joint_report(const RenderSession& session) {
    const Team& team = session.team();
    RunReport run = session.report();
    run.rank_paths = team.gather(run.paths);

    Totals& totals = run.totals;
    std::vector counts{
        &run.paths,           &run.rejected_samples, &run.usage.launches, &run.usage.host_waits,
        &totals.closest_rays, &totals.shadow_rays,   &totals.cut_off};
    for (LaneCounts* lanes : {&totals.steady, &totals.drain, &totals.traversal}) {
        counts.insert(counts.end(), {&lanes->launched, &lanes->in_busy_warps, &lanes->active});
    }
    for (uint64_t* count : counts) team.sum({count, 1});

    // The bits of doubles that are not negative have the order of their values.
    for (double* seconds : {&run.seconds, &run.noise_seconds}) {
        *seconds =
            std::bit_cast<double>(std::ranges::max(team.gather(std::bit_cast<uint64_t>(*seconds))));
    }
    return run;
}

}  // namespace rekindle
