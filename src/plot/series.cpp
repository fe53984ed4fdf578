#include "plot/series.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <tuple>
#include <utility>

#include "plot/axis.h"

namespace rekindle::plot {
namespace {

using Kind = Shape::Kind;

constexpr double series_line_width = 1.8;

/// A point after stacking. A bar or an area fills from `base` to `y`.
struct Placed : Point {
    double base = 0;
    bool after_gap = false;
};

bool is_bars(const Series& series) {
    return series.style == Style::Bars || series.style == Style::StackedBars;
}

Color color_of(const Plot& plot, size_t index) {
    return plot.series[index].color.value_or(palette[index % palette.size()]);
}

/// The drawable points of each series. Negative values stack downwards.
std::vector<std::vector<Placed>> place_points(const Plot& plot) {
    std::map<std::tuple<Style, double, bool>, double> stacks;
    std::vector<std::vector<Placed>> placed;
    for (const Series& series : plot.series) {
        const bool stacked = series.style == Style::Area || series.style == Style::StackedBars;
        placed.emplace_back();
        bool in_gap = true;
        for (Point point : series.points) {
            const bool drawable = is_drawable(plot.x, point.x) &&
                                  (is_drawable(plot.y, point.y) || (stacked && point.y == 0));
            const bool after_gap = std::exchange(in_gap, !drawable);
            if (!drawable) continue;
            double base = 0;
            if (stacked) {
                double& top = stacks[{series.style, point.x, point.y < 0}];
                base = std::exchange(top, top + point.y);
            }
            point.y += base;
            if (point.error) point.error = {point.error->low + base, point.error->high + base};
            placed.back().push_back({point, base, after_gap});
        }
    }
    return placed;
}

/// The least distance between two places with bars, in scaled units of x.
double bar_pitch(const Plot& plot) {
    std::set<double> places;
    for (const Series& series : plot.series) {
        if (!is_bars(series)) continue;
        for (const Point& point : series.points) {
            if (is_drawable(plot.x, point.x)) places.insert(scaled(plot.x, point.x));
        }
    }
    if (places.size() < 2) return 1;
    double pitch = HUGE_VAL;
    double previous = -HUGE_VAL;
    for (const double place : places)
        pitch = std::min(pitch, place - std::exchange(previous, place));
    return pitch;
}

/// Where a series' bars stand, as shares of the pitch from their x. The stack is the last in a
/// group.
Interval bar_slot(const Plot& plot, size_t index) {
    const auto grouped = [&](size_t end) {
        return double(std::count_if(plot.series.data(), plot.series.data() + end,
                                    [](const Series& s) { return s.style == Style::Bars; }));
    };
    const bool has_stack = std::ranges::count(plot.series, Style::StackedBars, &Series::style) > 0;
    const double slots = grouped(plot.series.size()) + (has_stack ? 1 : 0);
    const double slot = plot.series[index].style == Style::Bars ? grouped(index) : slots - 1;
    constexpr double filled = 0.8;
    return {filled * (slot / slots - 0.5), filled * ((slot + 1) / slots - 0.5)};
}

/// A disc, a square, a triangle, a diamond, or a triangle on its tip.
Shape marker(size_t index, Position centre, Color color) {
    struct Polygon {
        int corners;
        double radius, first_turn;
    };
    constexpr std::array<Polygon, 5> polygons{
        {{16, 3.2, 0}, {4, 4.1, 0.125}, {3, 4.6, 0.75}, {4, 4.2, 0}, {3, 4.6, 0.25}}};
    const auto [corners, radius, first_turn] = polygons[index % polygons.size()];
    Shape shape{.color = color};
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * (first_turn + double(i) / corners);
        shape.points.push_back(
            {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
    return shape;
}

Shape error_bar(double x, double low, double high, Color color) {
    constexpr double cap = 3;
    return {Kind::Line,
            {{x - cap, low}, {x + cap, low}, {x, low}, {x, high}, {x - cap, high}, {x + cap, high}},
            color};
}

struct Painter {
    const Plot& plot;
    const Ruler& x;
    const Ruler& y;
    Drawing& drawing;

    /// Neighbours of one kind in a row become one rectangle.
    void cells() const {
        const CellGrid& grid = plot.grid;
        for (size_t row = 0; row < grid.rows(); ++row) {
            const uint8_t* kinds = &grid.cells[row * grid.columns];
            for (size_t first = 0, end = 0; first < grid.columns; first = end) {
                while (end < grid.columns && kinds[end] == kinds[first]) ++end;
                if (kinds[first] >= grid.kinds.size()) continue;
                const Rectangle run{x(grid.first_column + double(first) - 0.5),
                                    y(double(row) + 0.5), x(grid.first_column + double(end) - 0.5),
                                    y(double(row) - 0.5)};
                drawing.data.push_back({Kind::Cell, run.corners(), grid.kinds[kinds[first]].color});
            }
        }
    }

    void area(size_t index, const std::vector<Placed>& points) const {
        Shape shape{.color = color_of(plot, index)};
        for (const Placed& point : points) shape.points.push_back({x(point.x), y(point.y)});
        std::ranges::reverse(shape.points);
        for (const Placed& point : points) shape.points.push_back({x(point.x), y(point.base)});
        drawing.data.push_back(shape);
    }

    void bars(size_t index, const std::vector<Placed>& points) const {
        const double pitch = bar_pitch(plot);
        const Interval slot = bar_slot(plot, index);
        for (const Placed& point : points) {
            const auto edge = [&](double share) {
                return x(unscaled(plot.x, scaled(plot.x, point.x) + share * pitch));
            };
            const Rectangle bar{edge(slot.low), y(point.y), edge(slot.high), y(point.base)};
            drawing.data.push_back({Kind::Polygon, bar.corners(), color_of(plot, index)});
            error(point, (bar.left + bar.right) / 2, colors::black);
        }
    }

    void line(size_t index, const std::vector<Placed>& points) const {
        const Series& series = plot.series[index];
        const Color color = color_of(plot, index);
        const Kind kind = series.dashed ? Kind::DashedLine : Kind::Line;
        for (size_t i = 0; i < points.size(); ++i) {
            const Placed& point = points[i];
            const Position position{x(point.x), y(point.y)};
            if (point.after_gap) drawing.data.push_back({kind, {}, color, series_line_width});
            drawing.data.back().points.push_back(position);
            const bool alone =
                point.after_gap && (i + 1 == points.size() || points[i + 1].after_gap);
            if ((series.markers || alone) && x.shows(point.x) && y.shows(point.y)) {
                drawing.above.push_back(marker(index, position, color));
            }
        }
        for (const Placed& point : points) error(point, x(point.x), color);
    }

    void error(const Placed& point, double at, Color color) const {
        if (!point.error || !std::isfinite(point.error->high - point.error->low)) return;
        drawing.data.push_back(error_bar(at, y(point.error->low), y(point.error->high), color));
    }
};

void include(std::optional<Interval>& extent, const Axis& axis, double value) {
    if (!is_drawable(axis, value)) return;
    const Interval old = extent.value_or(Interval{value, value});
    extent = {std::min(old.low, value), std::max(old.high, value)};
}

}  // namespace

double Ruler::operator()(double value) const {
    if (axis->scale != Scale::Linear && value <= 0) return start;
    const double low = scaled(*axis, range.low);
    const double share = (scaled(*axis, value) - low) / (scaled(*axis, range.high) - low);
    // Far outside the frame is as good as any farther, and renderers overflow.
    return start + std::clamp(share, -1000.0, 1000.0) * (end - start);
}

bool Ruler::shows(double value) const {
    return is_drawable(*axis, value) &&
           std::abs((*this)(value) - (start + end) / 2) <= std::abs(end - start) / 2 + 0.01;
}

Extents data_extents(const Plot& plot) {
    Extents extents;
    const auto placed = place_points(plot);
    const double pitch = bar_pitch(plot);
    for (size_t i = 0; i < placed.size(); ++i) {
        const double reach = is_bars(plot.series[i]) ? pitch / 2 : 0;
        for (const Placed& point : placed[i]) {
            const Interval error = point.error.value_or(Interval{point.y, point.y});
            for (const double y : {point.y, error.low, error.high}) include(extents.y, plot.y, y);
            // On a logarithmic axis, the shortest bar must still rise above the frame's bottom.
            if (reach > 0) include(extents.y, plot.y, point.y / 2);
            for (const double side : {-reach, reach}) {
                include(extents.x, plot.x, unscaled(plot.x, scaled(plot.x, point.x) + side));
            }
        }
    }
    for (const Mark& mark : plot.x_marks) include(extents.x, plot.x, mark.value);
    for (const Mark& mark : plot.y_marks) include(extents.y, plot.y, mark.value);
    if (const CellGrid& grid = plot.grid; grid.rows() > 0) {
        for (const double share : {0, 1}) {
            include(extents.x, plot.x, grid.first_column + share * double(grid.columns) - 0.5);
            include(extents.y, plot.y, share * double(grid.rows()) - 0.5);
        }
    }
    include(extents.y, plot.y, 0);
    return extents;
}

void draw_data(const Plot& plot, const Ruler& x, const Ruler& y, Drawing& drawing) {
    const Painter painter{plot, x, y, drawing};
    const auto placed = place_points(plot);
    painter.cells();
    for (size_t i = 0; i < placed.size(); ++i) {
        if (plot.series[i].style == Style::Area) painter.area(i, placed[i]);
        if (is_bars(plot.series[i])) painter.bars(i, placed[i]);
    }
    for (size_t i = 0; i < placed.size(); ++i) {
        if (plot.series[i].style == Style::Line) painter.line(i, placed[i]);
    }
}

void draw_key(const Plot& plot, size_t index, Rectangle box, Drawing& drawing) {
    const Series& series = plot.series[index];
    const Color color = color_of(plot, index);
    if (series.style != Style::Line) {
        drawing.above.push_back({Kind::Polygon, box.corners(), color});
        return;
    }
    const double middle = (box.top + box.bottom) / 2;
    drawing.above.push_back({series.dashed ? Kind::DashedLine : Kind::Line,
                             {{box.left, middle}, {box.right, middle}},
                             color,
                             series_line_width});
    if (series.markers) {
        drawing.above.push_back(marker(index, {(box.left + box.right) / 2, middle}, color));
    }
}

}  // namespace rekindle::plot
