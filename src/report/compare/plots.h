// A comparison's plots. They are narrow enough to read on a phone, or in one column of a paper.
#pragma once

#include "plot/lanes.h"
#include "report/compare/findings.h"

namespace rekindle::compare {

using plot::half_width, plot::third_width;

/// How many steps show the first few batches of naive termination.
uint32_t opening_steps(const Lineup& lineup, const RenderSettings& settings);

/// Two plots side by side in one SVG, with a line of text below.
std::string side_by_side_svg(const Plot& left, const Plot& right, const std::string& footer);

Plot utilization_plot(const Lineup& lineup);
Plot paths_per_second_plot(const Lineup& lineup);
Plot rays_per_second_plot(const Lineup& lineup);

/// Lost light against time: a curve for `fixed-k`, and a point for each scheduler that regenerates.
Plot k_sweep_plot(const Comparison& comparison);

Plot stages_plot(const Lineup& lineup);
/// The true error if there was a reference. Otherwise the noise, with the share of the light that
/// the scheduler loses added in quadrature.
Plot error_curves_plot(const Lineup& lineup);

plot::PathDepths depths_of(const Comparison& comparison);

Plot throughput_by_albedo_plot(const std::vector<Lineup>& sweep);
Plot utilization_by_albedo_plot(const std::vector<Lineup>& sweep);
Plot bias_by_albedo_plot(const std::vector<Lineup>& sweep);

}  // namespace rekindle::compare
