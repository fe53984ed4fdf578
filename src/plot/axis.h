// An axis's range and ticks.
#pragma once

#include "plot/plot.h"

namespace rekindle::plot {

struct Tick {
    double value;
    std::string label;
};

/// Whether the axis can show this value.
bool is_drawable(const Axis& axis, double value);

/// The value itself or its logarithm: equal steps of this are equal distances on the page.
double scaled(const Axis& axis, double value);
double unscaled(const Axis& axis, double position);

/// The range to show for data within `data`, which is absent if there are none. It is never empty.
/// With `steps` above zero, each end that the axis leaves free moves out to a round value.
Interval axis_range(const Axis& axis, std::optional<Interval> data, int steps);

/// Ticks at round values within `range`, with at most `steps` steps between them, unless it
/// takes more to get two ticks.
std::vector<Tick> axis_ticks(const Axis& axis, Interval range, int steps);

}  // namespace rekindle::plot
