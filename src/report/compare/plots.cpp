// The plots that set schedulers, path lengths and albedos side by side.
#include "report/compare/plots.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace rekindle::compare {
namespace {

using plot::Point, plot::Series, plot::Style;
namespace colors = plot::colors;

/// Warm for the schedulers whose lanes idle, cool for those that regenerate.
constexpr std::array scheduler_colors{colors::vermilion, colors::orange, colors::purple,
                                      colors::blue,      colors::grey,   colors::green};

Plot by_scheduler(const Lineup& lineup, const std::string& title, const plot::Axis& y) {
    Plot plot{.title = title, .y = y, .width = half_width, .frame_height = 200};
    for (const Measurement& one : lineup.measurements) {
        plot.x.categories.emplace_back(name_of(one.kind()));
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
        Series series{.name = std::string(name_of(first.kind())),
                      .color = scheduler_colors.at(size_t(first.kind())),
                      .markers = true};
        for (const Lineup& lineup : sweep) {
            series.points.push_back(value(*lineup.find(first.kind())));
            series.points.back().x = lineup.survey.albedo;
        }
        plot.series.push_back(series);
    }
    return plot;
}

}  // namespace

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
    return throughput_plot(lineup, "paths",
                           [](const Measurement& one) { return rate(one, one.run.paths); });
}

Plot rays_per_second_plot(const Lineup& lineup) {
    return throughput_plot(lineup, "rays",
                           [](const Measurement& one) { return rate(one, one.run.totals.rays()); });
}

std::string stage_of(const std::string& kernel) {
    for (const char* stage : {"intersect", "shade", "connect", "regenerate"}) {
        if (kernel == stage) return kernel;
    }
    return kernel == "megakernel" || kernel == "persistent" ? "one kernel" : "count, pack";
}

Plot stages_plot(const Lineup& lineup) {
    Plot plot = by_scheduler(lineup, "Time per stage", {.label = "nanoseconds a path"});
    size_t color = 0;
    for (const char* stage : stage_names) {
        const std::vector<Point> points = points_of(lineup, [&](const Measurement& one) {
            double seconds = 0;
            for (const auto& [kernel, time] : one.profile.kernels) {
                if (stage_of(kernel) == stage) seconds += time.seconds;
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
              .x = {.label = "time", .unit = "s", .scale = plot::Scale::Log},
              .y = {.label = true_error ? "root of the relative MSE" : "noise and lost light",
                    .scale = plot::Scale::Log,
                    .percent = true},
              .width = half_width,
              .frame_height = 240};
    for (const Measurement& one : lineup.measurements) {
        Series series{.name = std::string(name_of(one.kind())),
                      .color = scheduler_colors.at(size_t(one.kind())),
                      .markers = true};
        for (const CurvePoint& point : one.curve) {
            const double estimate = point.noise ? std::hypot(*point.noise, one.light_lost()) : 0;
            series.points.push_back({point.seconds, point.true_error.value_or(estimate)});
        }
        plot.series.push_back(series);
    }
    return plot;
}

double predicted_share(const Survey& survey, const RenderSettings& settings, uint32_t length) {
    constexpr double best_survival = 0.95;
    const auto longer_than = [&](uint32_t segments) {
        if (segments >= std::min(settings.max_depth, longest_surveyed_path)) return 0.0;
        const double all_hit = std::pow(survey.hit_share, segments);
        const uint32_t first = settings.roulette_depth;
        if (segments < first) return all_hit;
        // The first roulette pays for all the bounces before it.
        return all_hit * std::min(std::pow(survey.albedo, first), best_survival) *
               std::pow(std::min(survey.albedo, best_survival), segments - first);
    };
    return longer_than(length - 1) - longer_than(length);
}

Plot path_length_plot(const Comparison& comparison) {
    const Survey& survey = comparison.own.survey;
    const auto paths =
        double(std::accumulate(survey.lengths.begin(), survey.lengths.end(), uint64_t{0}));
    Series measured{.name = "measured", .style = Style::Bars, .color = colors::sky};
    Series theory{.name = fmt::format("geometric law at albedo {:.2f}", survey.albedo),
                  .color = colors::vermilion};
    for (uint32_t length = 1; length < survey.lengths.size(); ++length) {
        measured.points.push_back({double(length), double(survey.lengths[length]) / paths});
        if (length < comparison.settings.roulette_depth) continue;
        theory.points.push_back(
            {double(length), predicted_share(survey, comparison.settings, length)});
    }
    Plot plot{
        .title = "Path lengths",
        .x = {.label = "segments", .whole = true},
        .y = {.label = "share of paths", .scale = plot::Scale::Log, .min = 0.5 / paths, .max = 1},
        .series = {measured, theory},
        .width = half_width,
        .frame_height = 200};
    if (theory.points.empty()) plot.series.pop_back();
    if (const Measurement* fixed = comparison.own.find(SchedulerKind::FixedK)) {
        plot.x_marks = {{fixed->run.max_depth + 0.5, fmt::format("K = {}", fixed->run.max_depth)}};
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
