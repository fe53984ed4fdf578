#pragma once

#include <string>

#include "plot/plot.h"

namespace rekindle {

/// One self-contained `<svg>` element, on white. It serves as a file, or inline in a page, where
/// `max-width: 100%; height: auto` scales it. All the plot's text is escaped.
std::string to_svg(const Plot& plot);

}  // namespace rekindle
