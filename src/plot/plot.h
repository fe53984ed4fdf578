// A plot, described once as plain data. `draw` (plot_drawing.h) lays it out as shapes, and `to_svg`
// (svg.h) writes those.
//
//     Plot plot{.title = "Lane utilization", .x = {.label = "path step", .whole = true},
//               .y = {.label = "active lanes", .percent = true}};
//     plot.series.push_back({.name = "regen", .points = {{1, 0.99}, {2, 0.98}}});
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rekindle::plot {

struct Color {
    uint8_t red = 0, green = 0, blue = 0;

    bool operator==(const Color&) const = default;
};

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart, and
/// greys.
namespace colors {
inline constexpr Color blue{0, 114, 178};
inline constexpr Color orange{230, 159, 0};
inline constexpr Color green{0, 158, 115};
inline constexpr Color vermilion{213, 94, 0};
inline constexpr Color purple{204, 121, 167};
inline constexpr Color sky{86, 180, 233};
inline constexpr Color yellow{240, 228, 66};
inline constexpr Color black{26, 26, 26};
inline constexpr Color grey{102, 102, 102};
inline constexpr Color light_grey{221, 221, 221};
inline constexpr Color white{255, 255, 255};
}  // namespace colors

/// Series that name no colour take these in turn.
inline constexpr std::array palette{colors::blue,      colors::orange, colors::green,
                                    colors::vermilion, colors::purple, colors::sky,
                                    colors::black,     colors::yellow};

/// `Log2` has its ticks at powers of two, and writes 2^20 as 1Mi.
enum class Scale : uint8_t { Linear, Log, Log2 };

struct Axis {
    std::string label{};
    std::string unit{};  ///< shown after the label, in parentheses
    Scale scale = Scale::Linear;
    /// By default the axis holds all the data, and a linear y axis holds zero too.
    std::optional<double> min{};
    std::optional<double> max{};
    bool percent = false;  ///< writes 0.5 as 50%
    bool whole = false;    ///< puts ticks at whole numbers only
    /// Names for the positions 0, 1, 2, ..., which then replace the numbers.
    std::vector<std::string> categories{};
};

struct Interval {
    double low = 0, high = 0;
};

/// A point that is not finite, or not positive on a logarithmic axis, is left out and breaks a
/// line.
struct Point {
    double x = 0, y = 0;
    std::optional<Interval> error{};  ///< the ends of an error bar, as values of y
};

enum class Style : uint8_t {
    Line,
    Area,         ///< lies on the earlier areas, so give them all the same x values
    Bars,         ///< stand beside the other `Bars` at the same x
    StackedBars,  ///< stand on the earlier `StackedBars` at the same x
};

struct Series {
    std::string name{};  ///< for the legend, which leaves out a series with none
    Style style = Style::Line;
    std::vector<Point> points{};
    std::optional<Color> color{};
    bool markers = false;  ///< each series has its own shape, so a plot also reads in grey
    bool dashed = false;
};

/// A labelled line across the plot, at a value of one axis.
struct Mark {
    double value = 0;
    std::string label{};
};

struct CellKind {
    std::string name{};
    Color color{};
};

/// Coloured cells, such as lanes against steps. Cell (column, row) is centred on the point
/// (first_column + column, row), so row 0 is at the bottom.
struct CellGrid {
    std::vector<CellKind> kinds{};
    size_t columns = 0;
    /// Indices into `kinds`, row after row. Any other value leaves its cell blank.
    std::vector<uint8_t> cells{};
    double first_column = 0;

    size_t rows() const { return columns == 0 ? 0 : cells.size() / columns; }
};

struct Plot {
    std::string title{};
    std::string subtitle{};  ///< the place for the device and the conditions
    Axis x{};
    Axis y{};
    std::vector<Series> series{};
    std::vector<Mark> x_marks{};  ///< vertical lines
    std::vector<Mark> y_marks{};  ///< horizontal lines
    CellGrid grid{};
    /// In pixels, beside text of 12. The picture grows around the frame to hold all its text.
    double width = 640;
    double frame_height = 260;
};

}  // namespace rekindle::plot

namespace rekindle {
using plot::Plot;
}
