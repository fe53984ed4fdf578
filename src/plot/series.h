// The inside of a plot's frame.
#pragma once

#include "plot/drawing.h"

namespace rekindle::plot {

/// Takes an axis's values to pixels.
struct Ruler {
    const Axis* axis;
    Interval range;
    double start, end;  ///< the pixels at the range's low and high ends

    /// A value that a logarithmic axis cannot show lies at its start.
    double operator()(double value) const;
    bool shows(double value) const;
};

/// What each axis must hold to show the series, the cells and the marks.
struct Extents {
    std::optional<Interval> x, y;
};

Extents data_extents(const Plot& plot);

void draw_data(const Plot& plot, const Ruler& x, const Ruler& y, Drawing& drawing);

/// The sample of series `index` that the legend shows in `box`.
void draw_key(const Plot& plot, size_t index, Rectangle box, Drawing& drawing);

}  // namespace rekindle::plot
