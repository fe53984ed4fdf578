#include "plot/lanes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "plot/numbers.h"

namespace rekindle::plot {
namespace {

constexpr Color active_color = colors::blue;
constexpr Color busy_warp_color = colors::orange;
constexpr Color empty_warp_color{205, 205, 205};

Axis step_axis(const SchedulerKind* kind, double steps) {
    return {.label = std::string(kind->step), .min = 0, .max = steps, .whole = true};
}

std::string title_of(const TracedRun& one) {
    const std::string_view name = one.kind()->name;
    return one.kind()->cuts_off ? fmt::format("{} (K = {})", name, one.run.max_depth)
                                : std::string(name);
}

/// The step at which a wavefront had claimed its last sample.
double drain_start(const Traces& traces) {
    uint64_t launched = 0;
    double step = 0;
    for (const LaneCounts& bin : traces.whole.bins) {
        launched += bin.launched;
        if (launched > traces.totals.steady.launched) break;
        step += traces.whole.steps_per_bin;
    }
    return step;
}

/// A staircase with a stair for every `merged` bins. The first step fills all the threads there
/// are.
Plot threads_plot(const TracedRun& one, std::span<const LaneCounts> bins, uint32_t steps_per_bin,
                  size_t merged) {
    const auto threads = double(one.traces.opening.front().launched);
    Plot plot{
        .x = step_axis(one.kind(), double(bins.size()) * steps_per_bin),
        .y = {.label = fmt::format("of {} threads", threads), .min = 0, .max = 1, .percent = true},
        .series = {{.name = "active", .style = Style::Area, .color = active_color},
                   {.name = "idle, busy warp", .style = Style::Area, .color = busy_warp_color},
                   {.name = "idle, empty warp", .style = Style::Area, .color = empty_warp_color}},
        .width = half_width,
        .frame_height = 150};
    if (!one.kind()->one_kernel) plot.x_marks = {{drain_start(one.traces), ""}};
    for (size_t first = 0; first < bins.size(); first += merged) {
        const size_t end = std::min(first + merged, bins.size());
        LaneCounts sum;
        for (size_t bin = first; bin < end; ++bin) sum += bins[bin];
        const double all = threads * double(end - first) * steps_per_bin;
        const std::array<uint64_t, 3> lanes{sum.active, sum.in_busy_warps - sum.active,
                                            sum.launched - sum.in_busy_warps};
        // Areas stack where their x is equal, so a stair ends just short of the next one.
        for (const double edge : {double(first), double(end) - 1e-3}) {
            for (size_t i = 0; i < lanes.size(); ++i) {
                plot.series[i].points.push_back({edge * steps_per_bin, double(lanes[i]) / all});
            }
        }
    }
    return plot;
}

}  // namespace

Plot opening_plot(const TracedRun& one, uint32_t steps) {
    const std::span<const LaneCounts> opening = one.traces.opening;
    const size_t shown = std::min<size_t>(steps, opening.size());
    Plot plot = threads_plot(one, opening.first(shown), 1, 1);
    plot.title = fmt::format("{}: the first {} steps", title_of(one), steps);
    plot.x.max = steps;  // the same for all, even if a short run ends sooner
    return plot;
}

Plot whole_run_plot(const TracedRun& one) {
    constexpr size_t most_stairs = 400;
    const UtilizationTrace& trace = one.traces.whole;
    size_t merged = (trace.bins.size() + most_stairs - 1) / most_stairs;
    if (merged > 4) merged *= 4;               // no batch would show, so let the means be smooth
    if (merged > 1 && one.kind()->cuts_off) {  // whole batches, or they would beat with the stairs
        merged = (merged + one.run.max_depth - 1) / one.run.max_depth * one.run.max_depth;
    }
    Plot plot = threads_plot(one, trace.bins, trace.steps_per_bin, merged);
    plot.title = fmt::format("{}: a whole run of {} spp", title_of(one), one.traces.spp);
    if (merged * trace.steps_per_bin > 1) {
        plot.x.unit = fmt::format("means of {}", merged * trace.steps_per_bin);
    }

    return plot;
}

Plot headline_plot(const TracedRun& one, uint32_t steps, std::string_view strategy) {
    const Totals& totals = one.run.totals;
    Plot plot = opening_plot(one, steps);
    plot.subtitle = plot.title;
    const bool all_drain = totals.steady.launched == 0;
    plot.title = fmt::format("{}: {} of lanes active", strategy,
                             percent((all_drain ? totals.drain : totals.steady).utilization()));
    if (!all_drain)
        plot.subtitle +=
            fmt::format("; {} with the final drain", percent(totals.lanes().utilization()));
    return plot;
}

Plot lane_map_plot(const TracedRun& one, uint32_t steps) {
    enum Cell : uint8_t { Born, Alive, Idle };
    const size_t shown = std::min({size_t{steps}, one.traces.opening.size(), size_t{48}});
    Plot plot{.title = title_of(one),
              .x = {.label = step_axis(one.kind(), 0).label, .whole = true},
              .y = {.label = "lane", .whole = true},
              .grid = {.kinds = {{"new path", {8, 48, 90}},
                                 {"going on", colors::sky},
                                 {"idle", {250, 226, 178}}},
                       .columns = shown,
                       .first_column = 1},
              .width = third_width,
              .frame_height = 192};
    for (int lane = 0; lane < lanes_in_warp; ++lane) {
        for (size_t step = 0; step < shown; ++step) {
            const uint8_t segment = one.traces.whole.lane_map[step * mapped_lanes + lane];
            plot.grid.cells.push_back(segment == 0 ? Idle : segment == 1 ? Born : Alive);
        }
    }
    return plot;
}

double predicted_share(const Survey& survey, const PathDepths& depths, uint32_t length) {
    constexpr double best_survival = 0.95;
    const auto longer_than = [&](uint32_t segments) {
        if (segments >= std::min(depths.max_depth, longest_surveyed_path)) return 0.0;
        const double all_hit = std::pow(survey.hit_share, segments);
        const uint32_t first = depths.roulette_depth;
        if (segments < first) return all_hit;
        // The first roulette pays for all the bounces before it.
        return all_hit * std::min(std::pow(survey.albedo, first), best_survival) *
               std::pow(std::min(survey.albedo, best_survival), segments - first);
    };
    return longer_than(length - 1) - longer_than(length);
}

Plot path_length_plot(const Survey& survey, const PathDepths& depths) {
    const auto paths =
        double(std::accumulate(survey.lengths.begin(), survey.lengths.end(), uint64_t{0}));
    Series measured{.name = "measured", .style = Style::Bars, .color = colors::sky};
    Series theory{.name = fmt::format("geometric law at albedo {:.2f}", survey.albedo),
                  .color = colors::vermilion};
    for (uint32_t length = 1; length < survey.lengths.size(); ++length) {
        measured.points.push_back({double(length), double(survey.lengths[length]) / paths});
        if (length < depths.roulette_depth) continue;
        theory.points.push_back({double(length), predicted_share(survey, depths, length)});
    }
    Plot plot{
        .title = "Path lengths",
        .x = {.label = "segments", .whole = true},
        .y = {.label = "share of paths", .scale = plot::Scale::Log, .min = 0.5 / paths, .max = 1},
        .series = {measured, theory},
        .width = half_width,
        .frame_height = 200};
    if (theory.points.empty()) plot.series.pop_back();
    if (depths.k) plot.x_marks = {{*depths.k + 0.5, fmt::format("K = {}", *depths.k)}};
    return plot;
}

std::string stage_of(const std::string& kernel) {
    for (const char* stage : {"intersect", "shade", "connect", "regenerate"}) {
        if (kernel == stage) return kernel;
    }
    return std::ranges::count(scheduler_names(), kernel) > 0 ? "one kernel" : "count, pack";
}

Color color_of(uint32_t rgb) { return {uint8_t(rgb >> 16), uint8_t(rgb >> 8), uint8_t(rgb)}; }

}  // namespace rekindle::plot
