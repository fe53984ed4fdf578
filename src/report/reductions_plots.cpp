#include <fmt/core.h>

#include <algorithm>

#include "parallel/reduce.h"
#include "report/reductions_report.h"

namespace rekindle {
namespace {

using plot::Scale, plot::Series;

constexpr double billion = 1e9;

/// A way to reduce keeps its colour in every plot, even where another is missing.
std::optional<plot::Color> color_of(std::string_view name) {
    for (const auto& method : reduce_methods) {
        if (method.name == name) return plot::palette.at(size_t(method.method));
    }
    return {};
}

/// Adds the measurement to the series of that name, which it starts if there is none.
Series& add_point(Plot& plot, const std::string& name, double x,
                  const BenchmarkResult& measurement) {
    auto series = std::ranges::find(plot.series, name, &Series::name);
    if (series == plot.series.end()) {
        series =
            plot.series.insert(series, {.name = name, .color = color_of(name), .markers = true});
    }
    const double items = measurement.size / billion;
    const Timing& timing = measurement.timing;
    series->points.push_back(
        {x, items / timing.median,
         plot::Interval{items / timing.upper_quartile, items / timing.lower_quartile}});
    return *series;
}

/// The baselines and the copy, which have the same colours in every plot.
void add_references(Plot& plot, const Benchmark& benchmark, const std::string& algorithm) {
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        const Variant& variant = measurement.variant;
        if (variant.algorithm != algorithm || variant.role == Role::Ours) continue;
        add_point(plot, variant_label(benchmark, variant), measurement.size, measurement).color =
            variant.role == Role::Baseline ? plot::colors::black : plot::colors::sky;
    }
    double last_size = 0;
    for (const Series& series : plot.series)
        last_size = std::max(last_size, series.points.back().x);
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        if (measurement.variant.role != Role::Copy || measurement.size > last_size) continue;
        Series& copy = add_point(plot, "plain copy", measurement.size, measurement);
        copy.color = plot::colors::grey;
        copy.markers = false;
        copy.dashed = true;
    }
}

Plot sweep_plot(const Benchmark& benchmark, const std::string& algorithm, Sweep sweep) {
    Plot plot{.subtitle = benchmark.device.name + ": medians, with bars between the quartiles",
              .x = {.scale = Scale::Log2},
              .y = {.label = "speed", .unit = "billion items/s", .scale = Scale::Log}};
    uint32_t size = 0;
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        const auto& [its_algorithm, name, role, its_sweep, grid] = measurement.variant;
        if (its_algorithm != algorithm || its_sweep != sweep || role != Role::Ours) continue;
        size = measurement.size;
        if (sweep == Sweep::Grid) {
            add_point(plot, fmt::format("{} threads", grid.threads),
                      double(grid.blocks) / benchmark.device.processors, measurement);
        } else {
            add_point(plot, name, sweep == Sweep::Size ? size : grid.threads, measurement);
        }
    }
    if (sweep == Sweep::Size) {
        plot.title = algorithm + ": speed against size";
        plot.x.label = "items";
        add_references(plot, benchmark, algorithm);
        return plot;
    }
    if (sweep == Sweep::Threads) {
        plot.title =
            fmt::format("{} of {} items: speed against block size", algorithm, size_label(size));
        plot.x.label = "threads in a block";
    } else {
        plot.title =
            fmt::format("{} of {} items by grid-stride blocks", algorithm, size_label(size));
        plot.x.label = "blocks for each processor";
        plot.y.scale = Scale::Linear;
    }
    if (const BenchmarkResult* baseline = benchmark.fastest(algorithm, Role::Baseline, size)) {
        plot.y_marks.push_back({baseline->items_per_second() / billion, baseline->variant.name});
    }
    return plot;
}

}  // namespace

std::vector<NamedPlot> reductions_plots(const Benchmark& benchmark) {
    constexpr std::array suffixes{"", "-threads", "-grid"};
    std::vector<NamedPlot> plots;
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        const Variant& variant = measurement.variant;
        const std::string name = variant.algorithm + suffixes.at(size_t(variant.sweep));
        if (variant.role != Role::Ours || std::ranges::count(plots, name, &NamedPlot::name) > 0)
            continue;
        plots.push_back({name, sweep_plot(benchmark, variant.algorithm, variant.sweep)});
    }
    return plots;
}

}  // namespace rekindle
