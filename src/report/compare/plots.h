// A comparison's plots. They are narrow enough to read on a phone, or in one column of a paper.
#pragma once

#include "report/compare/findings.h"
#include "plot/plot.h"

namespace rekindle::compare {

/// For two and for three in a row.
inline constexpr double half_width = 440;
inline constexpr double third_width = 360;

/// How many steps show the first few batches of naive termination.
uint32_t opening_steps(const Lineup& lineup, const RenderSettings& settings);

/// Active and idle threads as stacked areas, over the first steps or over the whole traced run. A
/// dashed line marks where a wavefront's drain begins.
Plot opening_plot(const Measurement& one, uint32_t steps);
Plot whole_run_plot(const Measurement& one);
/// The opening, under a title that gives the utilization with and without the drain.
Plot headline_plot(const Measurement& one, uint32_t steps, std::string_view strategy);
/// The first warp's lanes against the first steps.
Plot lane_map_plot(const Measurement& one, uint32_t steps);

/// Two plots side by side in one SVG, with a line of text below.
std::string side_by_side_svg(const Plot& left, const Plot& right, const std::string& footer);

Plot utilization_plot(const Lineup& lineup);
Plot paths_per_second_plot(const Lineup& lineup);
Plot rays_per_second_plot(const Lineup& lineup);

/// The wavefront's path stages by name, and all else together.
inline constexpr std::array stage_names{"intersect",  "shade",       "connect",
                                        "regenerate", "count, pack", "one kernel"};
std::string stage_of(const std::string& kernel);
Plot stages_plot(const Lineup& lineup);
/// The true error if there was a reference. Otherwise the noise, with the share of the light that
/// the scheduler loses added in quadrature.
Plot error_curves_plot(const Lineup& lineup);

/// The share of paths with this many segments, if every bounce had the survey's mean albedo and
/// every segment its chance to hit. From the roulette depth on, that is a geometric law.
double predicted_share(const Survey& survey, const RenderSettings& settings, uint32_t length);
Plot path_length_plot(const Comparison& comparison);

Plot throughput_by_albedo_plot(const std::vector<Lineup>& sweep);
Plot utilization_by_albedo_plot(const std::vector<Lineup>& sweep);
Plot bias_by_albedo_plot(const std::vector<Lineup>& sweep);

}  // namespace rekindle::compare
