#include "viewer/layout.h"

#include <algorithm>

namespace rekindle::viewer {

Layout::Layout(ImageSize window, float density, const Preferences& preferences) {
    // The panels are made for 1280 x 720. In a larger window they grow by half as much as it does.
    const float fitting = std::min(float(window.width) / 1280, float(window.height) / 720);
    const float wanted = preferences.interface_scale > 0 ? preferences.interface_scale
                                                         : std::max(density, (1 + fitting) / 2);
    scale = std::max(std::floor(8 * std::min(wanted, fitting)) / 8, 0.5F);

    const auto pixels = [&](double length) {
        return preferences.panels ? std::round(length * scale) : 0;
    };
    const double width = window.width;
    const double height = window.height;
    toolbar = {0, 0, width, pixels(39)};
    status = {0, height - pixels(25), width, height};
    strip = {0, status.top - pixels(std::min(0.3 * height / scale, 260.0)), width, status.top};
    controls = {0, toolbar.bottom, pixels(252), strip.top};
    column = {width - pixels(300), toolbar.bottom, width, strip.top};
    view = {controls.right, toolbar.bottom, column.left, strip.top};
}

std::array<plot::Rectangle, 6> Layout::plots() const {
    std::array<plot::Rectangle, 6> areas;
    const auto edge = [&](size_t index) { return std::round(strip.width() * double(index) / 4); };
    for (size_t i = 0; i < 4; ++i) areas[i] = {edge(i), strip.top, edge(i + 1), strip.bottom};
    areas[4] = areas[5] = column;
    areas[4].bottom = areas[5].top = std::round((column.top + column.bottom) / 2);
    return areas;
}

}  // namespace rekindle::viewer
