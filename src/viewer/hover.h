#pragma once

#include "plot/drawing.h"

namespace rekindle::viewer {

/// The values of a plot at a position within its drawing's frame, a line each.
std::vector<std::string> values_at(const Plot& plot, const plot::Drawing& drawing,
                                   plot::Position position);

}  // namespace rekindle::viewer
