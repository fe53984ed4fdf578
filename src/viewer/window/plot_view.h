#pragma once

#include "plot/drawing.h"

namespace rekindle::viewer {

/// A plot, laid out to fill an area of the window, with its values under the pointer.
class PlotView {
public:
    PlotView(Plot plot, plot::Rectangle area, double scale);

    /// Into the current ImGui window.
    void draw() const;

private:
    void draw_hover() const;

    Plot plot_;
    plot::Drawing drawing_;
    plot::Rectangle area_;
    double scale_;
};

}  // namespace rekindle::viewer
