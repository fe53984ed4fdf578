// The plots of lanes against steps.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "report/compare/plots.h"
#include "plot/escape.h"
#include "plot/drawing.h"
#include "plot/svg.h"

namespace rekindle::compare {
namespace {

using enum SchedulerKind;

constexpr plot::Color active_color = plot::colors::blue;
constexpr plot::Color busy_warp_color = plot::colors::orange;
constexpr plot::Color empty_warp_color{205, 205, 205};

bool is_one_kernel(SchedulerKind kind) { return kind == Megakernel || kind == Persistent; }

plot::Axis step_axis(SchedulerKind kind, double steps) {
    const char* label = kind == Persistent   ? "each warp's round of refilling"
                        : kind == Megakernel ? "each warp's path step"
                                             : "path step";
    return {.label = label, .min = 0, .max = steps, .whole = true};
}

std::string title_of(const Measurement& one) {
    const std::string_view name = name_of(one.kind());
    return one.kind() == FixedK ? fmt::format("{} (K = {})", name, one.run.max_depth)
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
Plot threads_plot(const Measurement& one, std::span<const LaneCounts> bins, uint32_t steps_per_bin,
                  size_t merged) {
    const auto threads = double(one.traces.opening.front().launched);
    Plot plot{
        .x = step_axis(one.kind(), double(bins.size()) * steps_per_bin),
        .y = {.label = fmt::format("of {} threads", threads), .min = 0, .max = 1, .percent = true},
        .series =
            {{.name = "active", .style = plot::Style::Area, .color = active_color},
             {.name = "idle, busy warp", .style = plot::Style::Area, .color = busy_warp_color},
             {.name = "idle, empty warp", .style = plot::Style::Area, .color = empty_warp_color}},
        .width = half_width,
        .frame_height = 150};
    if (!is_one_kernel(one.kind())) plot.x_marks = {{drain_start(one.traces), ""}};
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

uint32_t opening_steps(const Lineup& lineup, const RenderSettings& settings) {
    const Measurement* fixed = lineup.find(FixedK);
    const uint32_t k = fixed != nullptr ? fixed->run.max_depth
                                        : steps_for_bias(settings.bias, lineup.survey.albedo);
    return std::clamp(4 * k, 24U, mapped_steps);
}

Plot opening_plot(const Measurement& one, uint32_t steps) {
    const std::span<const LaneCounts> opening = one.traces.opening;
    const size_t shown = std::min<size_t>(steps, opening.size());
    Plot plot = threads_plot(one, opening.first(shown), 1, 1);
    plot.title = fmt::format("{}: the first {} steps", title_of(one), steps);
    plot.x.max = steps;  // the same for all, even if a short run ends sooner
    return plot;
}

Plot whole_run_plot(const Measurement& one) {
    constexpr size_t most_stairs = 400;
    const UtilizationTrace& trace = one.traces.whole;
    size_t merged = (trace.bins.size() + most_stairs - 1) / most_stairs;
    if (merged > 4) merged *= 4;               // no batch would show, so let the means be smooth
    if (merged > 1 && one.kind() == FixedK) {  // whole batches, or they would beat with the stairs
        merged = (merged + one.run.max_depth - 1) / one.run.max_depth * one.run.max_depth;
    }
    Plot plot = threads_plot(one, trace.bins, trace.steps_per_bin, merged);
    plot.title = fmt::format("{}: a whole run of {} spp", title_of(one), one.traces.spp);
    if (merged * trace.steps_per_bin > 1) {
        plot.x.unit = fmt::format("means of {}", merged * trace.steps_per_bin);
    }

    return plot;
}

Plot headline_plot(const Measurement& one, uint32_t steps, std::string_view strategy) {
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

Plot lane_map_plot(const Measurement& one, uint32_t steps) {
    enum Cell : uint8_t { Born, Alive, Idle };
    const size_t shown = std::min({size_t{steps}, one.traces.opening.size(), size_t{48}});
    Plot plot{.title = title_of(one),
              .x = {.label = step_axis(one.kind(), 0).label, .whole = true},
              .y = {.label = "lane", .whole = true},
              .grid = {.kinds = {{"new path", {8, 48, 90}},
                                 {"going on", plot::colors::sky},
                                 {"idle", {250, 226, 178}}},
                       .columns = shown,
                       .first_column = 1},
              .width = third_width,
              .frame_height = 192};
    for (int lane = 0; lane < warp_size; ++lane) {
        for (size_t step = 0; step < shown; ++step) {
            const uint8_t segment = one.traces.whole.lane_map[step * mapped_lanes + lane];
            plot.grid.cells.push_back(segment == 0 ? Idle : segment == 1 ? Born : Alive);
        }
    }
    return plot;
}

std::string side_by_side_svg(const Plot& left, const Plot& right, const std::string& footer) {
    constexpr double margin = 12;
    const plot::Drawing first = plot::draw(left);
    const plot::Drawing second = plot::draw(right);
    const double width = first.width + second.width;
    double height = std::max(first.height, second.height);
    std::string lines;
    for (const std::string& line : plot::wrap_text(footer, width - 2 * margin)) {
        height += plot::line_height;
        lines += fmt::format(R"(<text x="{}" y="{}">{}</text>)", margin, height - 4,
                             escape_markup(line));
    }
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">
<title>Active and idle threads</title>
<rect width="{0}" height="{1}" fill="#ffffff"/>
{2}<g transform="translate({3} 0)">
{4}</g>
<g font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-size="12" fill="#666666">{5}</g>
</svg>
)svg",
        width, height + margin / 2, to_svg(left), first.width, to_svg(right), lines);
}

}  // namespace rekindle::compare
