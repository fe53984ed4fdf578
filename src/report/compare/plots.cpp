// The plots that set schedulers, path lengths and albedos side by side.
#include "report/compare/plots.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plot/drawing.h"
#include "plot/escape.h"
#include "plot/svg.h"

namespace rekindle::compare {
namespace {

using plot::Point, plot::Series, plot::Style;
namespace colors = plot::colors;

Plot by_scheduler(const Lineup& lineup, const std::string& title, const plot::Axis& y) {
    Plot plot{.title = title, .y = y, .width = half_width, .frame_height = 200};
    for (const Measurement& one : lineup.measurements) {
        plot.x.categories.emplace_back(one.kind()->name);
    }
    return plot;
}

/// `value` gives a point, whose x becomes the scheduler's place.
template <class Value>
std::vector<Point> points_of(const Lineup& lineup, Value value) {
    std::vector<Point> points;
    for (const Measurement& one : lineup.measurements) {
        points.push_back(value(one));
        points.back().x = double(points.size() - 1);
    }
    return points;
}

/// Millions a second, with the range of the timed runs.
Point rate(const Measurement& one, uint64_t count) {
    const double millions = double(count) / 1e6;
    return {0, millions / one.run.seconds,
            plot::Interval{millions / one.seconds.back(), millions / one.seconds.front()}};
}

Plot throughput_plot(const Lineup& lineup, const std::string& unit,
                     Point (*value)(const Measurement&)) {
    Plot plot =
        by_scheduler(lineup, "Throughput in " + unit, {.label = "million " + unit + " a second"});
    plot.series = {{"median, with the range of the timed runs", Style::Bars,
                    points_of(lineup, value), colors::sky}};
    return plot;
}

template <class Value>
Plot by_albedo(const std::vector<Lineup>& sweep, const std::string& title, const plot::Axis& y,
               Value value) {
    Plot plot{.title = title,
              .x = {.label = "measured mean albedo"},
              .y = y,
              .width = third_width,
              .frame_height = 200};
    for (const Measurement& first : sweep.front().measurements) {
        Series series{.name = std::string(first.kind()->name),
                      .color = plot::color_of(first.kind()->colour),
                      .markers = true};
        for (const Lineup& lineup : sweep) {
            series.points.push_back(value(*lineup.find(first.kind()->name)));
            series.points.back().x = lineup.survey.albedo;
        }
        plot.series.push_back(series);
    }
    return plot;
}

}  // namespace

uint32_t opening_steps(const Lineup& lineup, const RenderSettings& settings) {
    const Measurement* fixed = lineup.cut_off();
    const uint32_t k = fixed != nullptr ? fixed->run.max_depth
                                        : steps_for_bias(settings.bias, lineup.survey.albedo);
    return std::clamp(4 * k, 24U, mapped_steps);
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

plot::PathDepths depths_of(const Comparison& comparison) {
    const Measurement* fixed = comparison.own.cut_off();
    return {comparison.settings.max_depth, comparison.settings.roulette_depth,
            fixed != nullptr ? std::optional(fixed->run.max_depth) : std::nullopt};
}

Plot utilization_plot(const Lineup& lineup) {
    Plot plot = by_scheduler(lineup, "Lane utilization at two levels",
                             {.label = "active lanes", .max = 1, .percent = true});
    const auto per_path_step = [](const Measurement& one) {
        return Point{0, one.run.totals.lanes().utilization()};
    };
    const auto per_bvh_step = [](const Measurement& one) {
        return Point{0, one.traces.totals.traversal.utilization()};
    };
    plot.series = {{"per path step", Style::Bars, points_of(lineup, per_path_step), colors::blue},
                   {"per BVH step", Style::Bars, points_of(lineup, per_bvh_step), colors::green}};
    return plot;
}

Plot paths_per_second_plot(const Lineup& lineup) {
    if (lineup.is_modelled()) {
        Plot plot = by_scheduler(lineup, fmt::format("Throughput on an {}, modelled", modelled_gpu),
                                 {.label = "million paths a second"});
        const auto modelled = [](const Measurement& one) {
            return Point{0, double(one.run.paths) / one.ranked_seconds() / 1e6};
        };
        plot.series = {{"from the steps that were counted", Style::Bars,
                        points_of(lineup, modelled), colors::sky}};
        return plot;
    }
    return throughput_plot(lineup, "paths",
                           [](const Measurement& one) { return rate(one, one.run.paths); });
}

Plot rays_per_second_plot(const Lineup& lineup) {
    return throughput_plot(lineup, "rays",
                           [](const Measurement& one) { return rate(one, one.run.totals.rays()); });
}

Plot k_sweep_plot(const Comparison& comparison) {
    const Lineup& lineup = comparison.own;
    Plot plot{.title = "A low K is wrong, and a high K is slow",
              .x = {.label = clock_name(lineup), .unit = "ms", .min = 0},
              .y = {.label = "light lost", .percent = true},
              .width = half_width,
              .frame_height = 240};
    Series curve{.color = plot::color_of(lineup.cut_off()->kind()->colour), .markers = true};
    std::vector<uint32_t> ks;
    for (const auto& [k, seconds, lost] : comparison.k_sweep) {
        curve.points.push_back({1e3 * seconds, lost});
        ks.push_back(k);
    }
    curve.name = fmt::format("fixed-k, from the left at K = {}", fmt::join(ks, ", "));
    plot.series.push_back(curve);
    for (const Measurement& one : lineup.measurements) {
        if (!one.kind()->regenerates) continue;
        plot.series.push_back({.name = std::string(one.kind()->name),
                               .points = {{1e3 * one.ranked_seconds(), one.light_lost()}},
                               .color = plot::color_of(one.kind()->colour),
                               .markers = true});
    }
    return plot;
}

Plot stages_plot(const Lineup& lineup) {
    Plot plot = by_scheduler(lineup, "Time per stage", {.label = "nanoseconds a path"});
    size_t color = 0;
    for (const char* stage : plot::stage_names) {
        const std::vector<Point> points = points_of(lineup, [&](const Measurement& one) {
            double seconds = 0;
            for (const auto& [kernel, time] : one.profile.kernels) {
                if (plot::stage_of(kernel) == stage) seconds += time.seconds;
            }
            return Point{0, 1e9 * seconds / double(one.profiled_paths)};
        });
        if (std::ranges::any_of(points, [](const Point& point) { return point.y > 0; })) {
            plot.series.push_back({stage, Style::StackedBars, points, plot::palette.at(color)});
        }
        ++color;
    }
    return plot;
}

Plot error_curves_plot(const Lineup& lineup) {
    const bool true_error = lineup.measurements.front().curve.front().true_error.has_value();
    Plot plot{.title = true_error ? "True error against time" : "Estimated error against time",
              .x = {.label = clock_name(lineup), .unit = "s", .scale = plot::Scale::Log},
              .y = {.label = true_error ? "root of the relative MSE" : "noise and lost light",
                    .scale = plot::Scale::Log,
                    .percent = true},
              .width = half_width,
              .frame_height = 240};
    for (const Measurement& one : lineup.measurements) {
        Series series{.name = std::string(one.kind()->name),
                      .color = plot::color_of(one.kind()->colour),
                      .markers = true};
        for (const CurvePoint& point : one.curve) {
            const double estimate = point.noise ? std::hypot(*point.noise, one.light_lost()) : 0;
            const double seconds =
                one.bill ? one.ranked_seconds() * point.spp / one.run.spp : point.seconds;
            series.points.push_back({seconds, point.true_error.value_or(estimate)});
        }
        plot.series.push_back(series);
    }
    return plot;
}

Plot throughput_by_albedo_plot(const std::vector<Lineup>& sweep) {
    return by_albedo(sweep, "Throughput against albedo", {.label = "million rays a second"},
                     [](const Measurement& one) { return rate(one, one.run.totals.rays()); });
}

Plot utilization_by_albedo_plot(const std::vector<Lineup>& sweep) {
    return by_albedo(
        sweep, "Lane utilization against albedo",
        {.label = "active lanes per path step", .max = 1, .percent = true},
        [](const Measurement& one) { return Point{0, one.run.totals.lanes().utilization()}; });
}

Plot bias_by_albedo_plot(const std::vector<Lineup>& sweep) {
    return by_albedo(sweep, "Bias against albedo", {.label = "light lost", .percent = true},
                     [](const Measurement& one) { return Point{0, one.light_lost()}; });
}

}  // namespace rekindle::compare
