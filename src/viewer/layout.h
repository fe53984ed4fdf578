#pragma once

#include "plot/drawing.h"
#include "viewer/preferences.h"

namespace rekindle::viewer {

/// Where everything is in the window, in whole pixels. Hidden panels are empty.
///
///     +--------------- toolbar ----------------+
///     | controls |       view         | column |
///     +---------------- strip -----------------+
///     +---------------- status ----------------+
struct Layout {
    float scale = 1;  ///< of the interface
    plot::Rectangle toolbar, controls, view, column, strip, status;

    /// `density` is the scale that the display asks for.
    Layout(ImageSize window, float density, const Preferences& preferences);

    /// Four plots along the strip, and then two down the column.
    std::array<plot::Rectangle, 6> plots() const;
};

}  // namespace rekindle::viewer
