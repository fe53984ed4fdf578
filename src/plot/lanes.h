// Plots of lanes against steps and of the paths' lengths, for reports and for the viewer.
#pragma once

#include "plot/plot.h"
#include "rekindle/statistics.h"

namespace rekindle::plot {

/// For two and for three in a row.
inline constexpr double half_width = 440;
inline constexpr double third_width = 360;

/// Active and idle threads as stacked areas, over the first steps or over the whole traced run. A
/// dashed line marks where a wavefront's drain begins.
Plot opening_plot(const TracedRun& one, uint32_t steps);
Plot whole_run_plot(const TracedRun& one);
/// The opening, under a title that gives the utilization with and without the drain.
Plot headline_plot(const TracedRun& one, uint32_t steps, std::string_view strategy);
/// The first warp's lanes against the first steps.
Plot lane_map_plot(const TracedRun& one, uint32_t steps);

/// What decides where paths end.
struct PathDepths {
    uint32_t max_depth = no_limit;
    uint32_t roulette_depth = no_limit;
    std::optional<uint32_t> k = {};  ///< where `fixed-k` cuts them off
};

/// The share of paths with this many segments, if every bounce had the survey's mean albedo and
/// every segment its chance to hit. From the roulette depth on, that is a geometric law.
double predicted_share(const Survey& survey, const PathDepths& depths, uint32_t length);
Plot path_length_plot(const Survey& survey, const PathDepths& depths);

/// The wavefront's path stages by name, and all else together.
inline constexpr std::array stage_names{"intersect",  "shade",       "connect",
                                        "regenerate", "count, pack", "one kernel"};
std::string stage_of(const std::string& kernel);

/// From a scheduler's 0xRRGGBB.
Color color_of(uint32_t rgb);

}  // namespace rekindle::plot
