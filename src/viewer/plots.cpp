#include "viewer/plots.h"

#include <fmt/core.h>

#include <algorithm>

#include "plot/lanes.h"
#include "rekindle/gpu_model.h"

namespace rekindle::viewer {
namespace {

using plot::Point, plot::Series;

std::string label_of(const TracedRun& lanes) {
    return viewer::label_of(lanes.kind(), lanes.run.max_depth);
}

}  // namespace

plot::Color color_of(const SchedulerKind* kind) { return plot::color_of(kind->colour_on_dark); }

std::string label_of(const SchedulerKind* kind, uint32_t k) {
    if (!kind->cuts_off) return std::string(kind->name);
    return fmt::format("{}, K = {}", kind->name, k);
}

Plot threads_plot(const Telemetry& telemetry, size_t side, uint32_t step) {
    const TracedRun& lanes = telemetry.sides.at(side).lanes;
    const std::vector<LaneCounts>& steps = lanes.traces.opening;
    Plot plot = plot::opening_plot(lanes, step > 0 ? step : recorded_steps);

    LaneCounts counts;
    for (const LaneCounts& one : steps) counts += one;
    if (step > 0) counts = step <= steps.size() ? steps[step - 1] : LaneCounts{};
    plot.title = fmt::format("{}: {:.0f}% active{}", label_of(lanes), 100 * counts.utilization(),
                             step > 0 ? fmt::format(" in step {}", step) : "");

    // Step n is centred on n, as in the lane map.
    for (Series& series : plot.series) {
        for (Point& point : series.points) point.x += 0.5;
    }
    plot.x.min = 0.5;
    plot.x.max = recorded_steps + 0.5;
    plot.x_marks.clear();
    plot.y.label = "threads";
    plot.series[0].color = lane_colors::active;
    plot.series[1].name = "idle lane";
    plot.series[2].name = "idle warp";
    plot.series[2].color = lane_colors::idle_warp;
    return plot;
}

Plot lane_map_plot(const Telemetry& telemetry, size_t side, uint32_t step) {
    const TracedRun& lanes = telemetry.sides.at(side).lanes;
    Plot plot = plot::lane_map_plot(lanes, step > 0 ? step : recorded_steps);
    plot.title = fmt::format("One warp of {}", lanes.kind()->name);
    plot.x.min = 0.5;
    plot.x.max = recorded_steps + 0.5;
    plot.grid.kinds[0].color = lane_colors::reborn;
    plot.grid.kinds[1].color = lane_colors::active;
    plot.grid.kinds[2].color = lane_colors::idle;
    return plot;
}

Plot path_length_plot(const Telemetry& telemetry) {
    Plot plot = plot::path_length_plot(telemetry.survey, telemetry.depths);
    if (plot.series.size() > 1) plot.series[1].name = "geometric law";
    return plot;
}

Plot noise_plot(const Telemetry& telemetry) {
    Plot plot{.title = "Noise against time",
              .x = {.label = "rendering time", .unit = "s", .scale = plot::Scale::Log},
              .y = {.label = "noise", .scale = plot::Scale::Log, .percent = true}};
    if (telemetry.sides.size() > 1) {
        plot.title = "Error against time";
        plot.y.label = "noise and lost light";
    }
    if (telemetry.modelled) plot.x.label = fmt::format("modelled {} time", modelled_gpu);
    bool empty = true;
    for (const Telemetry::Side& side : telemetry.sides) {
        plot.series.push_back({.name = std::string(side.lanes.kind()->name),
                               .points = side.noise,
                               .color = color_of(side.lanes.kind()),
                               .dashed = !plot.series.empty()});
        empty &= side.noise.empty();
    }
    if (empty) {
        plot.title += fmt::format(", from {} spp", least_samples_for_noise);
        plot.x.min = plot.y.min = 0.01;
        plot.x.max = plot.y.max = 1;
    }
    return plot;
}

Plot stages_plot(const Telemetry& telemetry) {
    Plot plot{.title = "Time per stage", .y = {.label = "a frame", .unit = "ms"}};
    Series bars{.style = plot::Style::Bars, .color = color_of(telemetry.sides[0].lanes.kind())};
    for (const auto& [stage, seconds] : telemetry.stages) {
        bars.points.push_back({double(bars.points.size()), 1e3 * seconds});
        plot.x.categories.push_back(stage);
    }
    plot.series = {bars};
    return plot;
}

Plot speed_plot(const Telemetry& telemetry) {
    Plot plot{.title = "Paths per second",
              .x = {.label = "rendering time", .unit = "s"},
              .y = {.label = "million paths/s"}};
    for (const SchedulerKind* kind : all_schedulers()) {
        Series line{.name = std::string(kind->name), .color = color_of(kind)};
        int others = 0;  // two in a row mean that this scheduler was not running
        for (const Speed& speed : telemetry.speeds) {
            others = speed.scheduler == kind ? 0 : others + 1;
            if (others == 0) line.points.push_back({speed.clock, speed.paths_per_second / 1e6});
            if (others == 2 && !line.points.empty()) line.points.push_back({speed.clock, NAN});
        }
        if (!line.points.empty()) plot.series.push_back(line);
    }
    // A legend of more would leave no room for the plot, so those of long ago go.
    constexpr size_t most_series = 3;
    while (plot.series.size() > most_series) {
        plot.series.erase(std::ranges::min_element(plot.series, {}, [](const Series& line) {
            return line.points.back().x - (std::isnan(line.points.back().y) ? 1e-9 : 0);
        }));
    }
    return plot;
}

WarpStep warp_step(const TracedRun& lanes, uint32_t step) {
    static_assert(recorded_steps < mapped_steps);
    const uint8_t* now = &lanes.traces.whole.lane_map.at(size_t{step - 1} * mapped_lanes);
    WarpStep warp;
    for (int lane = 0; lane < lanes_in_warp; ++lane) {
        warp.segments[lane] = now[lane];
        if (now[lane] == 0) continue;
        warp.ballot |= 1U << lane;
        warp.started += now[lane] == 1 ? 1 : 0;
    }
    return warp;
}

}  // namespace rekindle::viewer
