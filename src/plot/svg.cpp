#include "plot/svg.h"

#include <fmt/core.h>

#include <cmath>

#include "plot/drawing.h"
#include "plot/escape.h"

namespace rekindle {
namespace {

using plot::Label, plot::Shape;

/// A hundredth of a pixel is finer than any print shows.
double rounded(double pixels) { return std::round(pixels * 100) / 100; }

std::string hex(plot::Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string element(const Shape& shape) {
    std::string points;
    for (const auto& [x, y] : shape.points) {
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", rounded(x), rounded(y));
    }
    if (shape.kind == Shape::Kind::Polygon || shape.kind == Shape::Kind::Cell) {
        return fmt::format(
            R"(<polygon points="{}" fill="{}"{}/>)", points, hex(shape.color),
            shape.kind == Shape::Kind::Cell ? R"( shape-rendering="crispEdges")" : "");
    }
    return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)",
                       points, hex(shape.color), shape.line_width,
                       shape.kind == Shape::Kind::DashedLine ? R"( stroke-dasharray="5 3")" : "");
}

std::string element(const Label& label) {
    constexpr std::array anchors{"start", "middle", "end"};
    const double x = rounded(label.position.x);
    const double y = rounded(label.position.y);
    // Many converters ignore dominant-baseline, so the baseline is placed here.
    const double baseline = rounded(y + 0.35 * label.size);
    return fmt::format(
        R"(<text x="{}" y="{}" font-size="{}" text-anchor="{}" fill="{}"{}{}>{}</text>)", x,
        baseline, label.size, anchors[size_t(label.anchor)], hex(label.color),
        label.bold ? R"( font-weight="bold")" : "",
        label.upwards ? fmt::format(R"svg( transform="rotate(-90 {} {})")svg", x, y) : "",
        escape_markup(label.text));
}

template <class Item>
std::string elements(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += element(item) + '\n';
    return text;
}

}  // namespace

std::string to_svg(const Plot& plot) {
    const plot::Drawing drawing = plot::draw(plot);
    const std::string data = elements(drawing.data);
    const std::string labels = elements(drawing.labels);
    const plot::Rectangle& frame = drawing.frame;
    // The plots of a page share its ids, so the clip's id follows from the contents. The clip is a
    // pixel higher than the frame, to keep the whole width of a line along the top.
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )svg"
        R"svg(role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" )svg"
        R"svg(stroke-linejoin="round">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="#ffffff"/>
<clipPath id="frame-{3:x}"><rect x="{4}" y="{5}" width="{6}" height="{7}"/></clipPath>
<g clip-path="url(#frame-{3:x})">
{8}</g>
{9}{10}</svg>
)svg",
        drawing.width, drawing.height, escape_markup(plot.title),
        std::hash<std::string>{}(data + labels), frame.left, rounded(frame.top - 1), frame.width(),
        rounded(frame.height() + 1), data, elements(drawing.above), labels);
}

}  // namespace rekindle
