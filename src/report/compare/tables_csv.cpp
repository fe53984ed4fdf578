#include "report/compare/plots.h"
#include "report/compare/tables.h"
#include "report/csv.h"

namespace rekindle::compare {

std::string runs_csv(const std::string& scene, const std::vector<Lineup>& lineups) {
    std::string csv =
        "scene,albedo_scale,albedo,scheduler,fixed_k,spp,seconds,shortest_seconds,longest_seconds,"
        "paths,rays,launched,in_busy_warps,active,drain_launched,drain_active,"
        "traversal_utilization,light_lost,pool,launches,host_waits,peak_device_bytes\n";
    for (const Lineup& lineup : lineups) {
        for (const Measurement& one : lineup.measurements) {
            const RunReport& run = one.run;
            const LaneCounts lanes = run.totals.lanes();
            const Totals& traced = one.traces.spp > 0 ? one.traces.totals : run.totals;
            const CsvField k = one.kind()->cuts_off ? CsvField(run.max_depth) : "";
            csv += csv_row({scene,
                            lineup.albedo_scale,
                            lineup.survey.albedo,
                            one.kind()->name,
                            k,
                            run.spp,
                            run.seconds,
                            one.seconds.front(),
                            one.seconds.back(),
                            run.paths,
                            run.totals.rays(),
                            lanes.launched,
                            lanes.in_busy_warps,
                            lanes.active,
                            run.totals.drain.launched,
                            run.totals.drain.active,
                            traced.traversal.utilization(),
                            one.light_lost(),
                            run.pool,
                            run.usage.launches,
                            run.usage.host_waits,
                            run.usage.peak_bytes});
        }
    }
    return csv;
}

std::string steps_csv(const Lineup& lineup) {
    std::string csv = "scheduler,first_step,steps,launched,in_busy_warps,active\n";
    for (const Measurement& one : lineup.measurements) {
        const UtilizationTrace& trace = one.traces.whole;
        uint64_t step = 1;
        for (const LaneCounts& bin : trace.bins) {
            csv += csv_row({one.kind()->name, step, trace.steps_per_bin, bin.launched,
                            bin.in_busy_warps, bin.active});
            step += trace.steps_per_bin;
        }
    }
    return csv;
}

std::string stages_csv(const Lineup& lineup) {
    std::string csv = "scheduler,kernel,launches,seconds,paths\n";
    for (const Measurement& one : lineup.measurements) {
        for (const auto& [kernel, time] : one.profile.kernels) {
            csv += csv_row(
                {one.kind()->name, kernel, time.launches, time.seconds, one.profiled_paths});
        }
    }
    return csv;
}

std::string path_lengths_csv(const Comparison& comparison) {
    std::string csv = "segments,paths,predicted_share\n";
    const Survey& survey = comparison.own.survey;
    for (uint32_t length = 1; length < survey.lengths.size(); ++length) {
        csv += csv_row({length, survey.lengths[length],
                        plot::predicted_share(survey, depths_of(comparison), length)});
    }
    return csv;
}

}  // namespace rekindle::compare
