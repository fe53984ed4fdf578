// A plot laid out as polygons, lines and text: all that a back end must know how to draw.
#pragma once

#include "plot/plot.h"
#include "plot/text.h"

namespace rekindle::plot {

/// In pixels from the top left corner.
struct Position {
    double x = 0, y = 0;
};

struct Rectangle {
    double left = 0, top = 0, right = 0, bottom = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    std::vector<Position> corners() const {
        return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    }
};

struct Shape {
    enum class Kind : uint8_t {
        Polygon,
        Cell,  ///< a polygon with no smoothing, so that no seam shows between neighbours
        Line,
        DashedLine,
    };

    Kind kind = Kind::Polygon;
    std::vector<Position> points{};
    Color color{};
    double line_width = 1;
};

/// One line of text.
struct Label {
    enum class Anchor : uint8_t { Start, Middle, End };

    std::string text{};
    Position position{};  ///< of the anchor, halfway up the line
    Anchor anchor = Anchor::Start;
    Color color = colors::black;
    double size = text_size;
    bool bold = false;
    bool upwards = false;  ///< turned a quarter, to read from the bottom
};

/// To be drawn on white, in the order of the members.
struct Drawing {
    double width = 0, height = 0;
    Rectangle frame;            ///< between the axes
    Interval x_range, y_range;  ///< the values at the ends of the axes
    std::vector<Shape> data;    ///< clipped to the frame
    std::vector<Shape> above;   ///< axes, markers and the legend's keys
    std::vector<Label> labels;
};

/// No label overlaps another or the frame, or leaves the picture.
Drawing draw(const Plot& plot);

}  // namespace rekindle::plot
