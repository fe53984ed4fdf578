#include "render/comparison_runs.h"

#include <algorithm>
#include <cmath>

namespace rekindle {
namespace {

uint32_t divide_up(uint64_t count, uint64_t parts) { return uint32_t((count + parts - 1) / parts); }

/// A traced one-kernel run is a single launch, which nothing can interrupt, so it must be short.
uint32_t samples_to_trace(const RunReport& run) {
    constexpr double longest_seconds = 2;
    return uint32_t(std::clamp(run.spp * longest_seconds / run.seconds, 1.0, double(run.spp)));
}

/// A wavefront step takes several launches. A resident warp has fewer lanes than paths in flight,
/// and some warps take more steps than others.
uint64_t most_steps(const RunReport& run) {
    constexpr uint64_t margin = 8;
    return std::max(run.usage.launches, margin * run.totals.lanes().launched / run.pool);
}

UtilizationTrace trace_run(RenderSession& session, uint32_t spp, uint32_t steps_per_bin,
                           const Monitor& monitor) {
    session.restart();
    session.start_trace(steps_per_bin);
    session.render(spp, monitor);
    return session.trace();
}

}  // namespace

Measurement time_runs(RenderSession& session, uint32_t repeats, const Monitor& monitor) {
    const uint32_t spp = session.settings().spp;
    session.render(divide_up(spp, 16), monitor);

    Measurement measured;
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
        session.restart();
        session.render(spp, monitor);
        measured.run = session.report();
        measured.seconds.push_back(measured.run.seconds);
    }
    std::ranges::sort(measured.seconds);
    measured.run.seconds =
        (measured.seconds[(repeats - 1) / 2] + measured.seconds[repeats / 2]) / 2;
    return measured;
}

void trace_runs(RenderSession& session, Measurement& measured, const Monitor& monitor) {
    Traces& traces = measured.traces;
    traces.spp = samples_to_trace(measured.run);
    const uint64_t steps = most_steps(measured.run) * traces.spp / measured.run.spp;
    const uint32_t steps_per_bin = divide_up(steps + 1, Counters::max_bins);
    traces.whole = trace_run(session, traces.spp, steps_per_bin, monitor);
    const RunReport traced = session.report();
    traces.totals = traced.totals;
    if (session.scene().device().info().backend == Backend::Cpu) measured.bill = model_gpu(traced);

    const std::vector<LaneCounts> single_steps =
        steps_per_bin == 1
            ? traces.whole.bins
            : trace_run(session, divide_up(traces.spp, steps_per_bin), 1, monitor).bins;
    traces.opening = single_steps;
    traces.opening.resize(std::min<size_t>(single_steps.size(), mapped_steps));
}

double ranked_run(RenderSession& session, const Monitor& monitor) {
    const bool modelled = session.scene().device().info().backend == Backend::Cpu;
    if (modelled) session.start_trace(1);
    session.render(session.settings().spp, monitor);
    const RunReport run = session.report();
    return modelled ? model_gpu(run).seconds_per_path() * double(run.paths) : run.seconds;
}

void profile_run(RenderSession& session, Device& device, Measurement& measured,
                 const Monitor& monitor) {
    session.restart();
    device.start_profile();
    session.render(divide_up(samples_to_trace(measured.run), 4), monitor);
    measured.profile = device.finish_profile();
    measured.profiled_paths = session.report().paths;
}

std::vector<CurvePoint> error_curve(RenderSession& session, const std::optional<Image>& reference,
                                    const Monitor& monitor) {
    session.restart();
    std::vector<CurvePoint> curve;
    while (const uint32_t left = session.settings().spp - session.samples()) {
        session.render(std::clamp(session.samples(), 1U, left), monitor);
        const RunReport run = session.report();
        CurvePoint& point =
            curve.emplace_back(CurvePoint{run.spp, run.seconds, run.noise.level, {}});
        if (reference) {
            point.true_error = std::sqrt(image_error(session.image(), *reference).relative_mse);
        }
    }
    return curve;
}

}  // namespace rekindle
