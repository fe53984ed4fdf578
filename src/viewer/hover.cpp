#include "viewer/hover.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plot/numbers.h"
#include "plot/series.h"

namespace rekindle::viewer {
namespace {

std::string value_on(const plot::Axis& axis, double value) {
    if (!axis.categories.empty()) return axis.categories.at(size_t(value));
    if (axis.percent) return plot::digits(100 * value) + "%";
    if (axis.whole) return std::to_string(std::lround(value));
    return plot::digits(value) + (axis.unit.empty() ? "" : " " + axis.unit);
}

std::string named(const std::string& name, const std::string& value) {
    return name.empty() ? value : name + ": " + value;
}

std::vector<std::string> cell_at(const Plot& plot, const plot::Drawing& drawing,
                                 plot::Position position) {
    const auto whole = [](plot::Interval range, double share) {
        return std::round(std::lerp(range.low, range.high, share));
    };
    const plot::Rectangle& frame = drawing.frame;
    const plot::CellGrid& grid = plot.grid;
    const double x = whole(drawing.x_range, (position.x - frame.left) / frame.width());
    const double row = whole(drawing.y_range, (frame.bottom - position.y) / frame.height());
    const double column = x - grid.first_column;
    if (column < 0 || column >= double(grid.columns) || row < 0 || row >= double(grid.rows()))
        return {};
    const uint8_t kind = grid.cells[size_t(row) * grid.columns + size_t(column)];
    if (kind >= grid.kinds.size()) return {};
    return {named(plot.x.label, value_on(plot.x, x)),
            fmt::format("{} {}: {}", plot.y.label, std::lround(row), grid.kinds[kind].name)};
}

}  // namespace

std::vector<std::string> values_at(const Plot& plot, const plot::Drawing& drawing,
                                   plot::Position position) {
    if (plot.grid.rows() > 0) return cell_at(plot, drawing, position);

    const plot::Ruler ruler{&plot.x, drawing.x_range, drawing.frame.left, drawing.frame.right};
    const auto distance = [&](const plot::Point& point) {
        return std::isfinite(point.y) ? std::abs(ruler(point.x) - position.x) : HUGE_VAL;
    };
    std::vector<std::string> lines;
    for (const plot::Series& series : plot.series) {
        const auto nearest = std::ranges::min_element(series.points, {}, distance);
        if (nearest == series.points.end() || distance(*nearest) > drawing.frame.width() / 4)
            continue;
        if (lines.empty()) lines.push_back(named(plot.x.label, value_on(plot.x, nearest->x)));
        lines.push_back(
            named(series.name.empty() ? plot.y.label : series.name, value_on(plot.y, nearest->y)));
    }
    return lines;
}

}  // namespace rekindle::viewer
