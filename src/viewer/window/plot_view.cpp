#include "viewer/window/plot_view.h"

#include <cmath>

#include "viewer/hover.h"
#include "viewer/mouse.h"
#include "viewer/window/theme.h"

namespace rekindle::viewer {
namespace {

using plot::Label, plot::Position, plot::Shape;

/// A drawing's text, axes and grid are meant for white paper.
plot::Color on_dark(plot::Color color) {
    if (color == plot::colors::black) return ink::text;
    if (color == plot::colors::grey) return ink::muted;
    return color == plot::colors::light_grey ? ink::rule : color;
}

struct Pen {
    ImDrawList& list;
    Position origin;
    double scale;

    ImVec2 operator()(Position at) const {
        return vec(origin.x + at.x * scale, origin.y + at.y * scale);
    }

    /// Every polygon of a plot is convex, or an area whose two edges have their points in pairs.
    void fill(const Shape& shape) const {
        const ImU32 color = packed(on_dark(shape.color));
        const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
        const auto& points = shape.points;
        for (size_t near = 0, far = points.size() - 1; near + 1 < far; ++near, --far) {
            list.PrimReserve(6, 4);
            list.PrimQuadUV((*this)(points[near]), (*this)(points[near + 1]),
                            (*this)(points[far - 1]), (*this)(points[far]), white, white, white,
                            white, color);
        }
    }

    void dash(const Shape& shape, float width) const {
        constexpr double stroke = 5;
        constexpr double period = 8;
        double phase = 0;
        for (size_t i = 1; i < shape.points.size(); ++i) {
            const Position from = shape.points[i - 1];
            const Position to = shape.points[i];
            const double length = std::hypot(to.x - from.x, to.y - from.y);
            const auto along = [&](double way) {
                const double share = std::clamp(way / length, 0.0, 1.0);
                return (*this)({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
            };
            for (int dash = 0; dash * period - phase < length; ++dash) {
                const double start = dash * period - phase;
                if (start + stroke > 0 && length > 0)
                    list.AddLine(along(start), along(start + stroke), packed(on_dark(shape.color)),
                                 width);
            }
            phase = std::fmod(phase + length, period);
        }
    }

    void draw(const Shape& shape) const {
        const auto width = float(std::max(shape.line_width * scale, 1.0));
        if (shape.points.empty()) return;
        if (shape.kind == Shape::Kind::DashedLine) return dash(shape, width);
        if (shape.kind != Shape::Kind::Line) return fill(shape);
        for (const Position point : shape.points) {
            const ImVec2 at = (*this)(point);
            // A straight stroke is sharp only through the middle of its pixels.
            list.PathLineTo(
                shape.points.size() > 2 ? at : vec(std::floor(at.x) + 0.5, std::floor(at.y) + 0.5));
        }
        list.PathStroke(packed(on_dark(shape.color)), 0, width);
    }

    void draw(const Label& label) const {
        const Font face = label.bold ? Font::Bold : Font::Small;
        const ImVec2 size = text_size(face, label.text);
        const ImVec2 anchor =
            vec(std::round((*this)(label.position).x), std::round((*this)(label.position).y));
        const ImVec2 corner{anchor.x - size.x * float(label.anchor) / 2, anchor.y - size.y / 2};
        const int first = list.VtxBuffer.Size;
        font(face)->RenderText(&list, font(face)->FontSize, corner, packed(on_dark(label.color)),
                               {-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX}, label.text.c_str(), nullptr);
        for (int i = first; label.upwards && i < list.VtxBuffer.Size; ++i) {
            ImVec2& at = list.VtxBuffer[i].pos;
            at = {anchor.x + (at.y - anchor.y), anchor.y - (at.x - anchor.x)};
        }
    }
};

}  // namespace

/// The frame takes the height that the text leaves. If that is too little, all of it shrinks.
PlotView::PlotView(Plot plot, plot::Rectangle area, double scale)
    : plot_(std::move(plot)), area_(area), scale_(scale) {
    plot_.width = area.width() / scale;
    plot_.frame_height = 100;
    drawing_ = plot::draw(plot_);
    plot_.frame_height += std::floor(area.height() / scale - drawing_.height);
    drawing_ = plot::draw(plot_);
    scale_ = std::min({scale, area.height() / drawing_.height, area.width() / drawing_.width});
}

void PlotView::draw() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Pen pen{list, {area_.left, area_.top}, scale_};
    const plot::Rectangle& frame = drawing_.frame;
    list.PushClipRect(pen({frame.left, frame.top - 1}), pen({frame.right, frame.bottom}), true);
    for (const Shape& shape : drawing_.data) pen.draw(shape);
    list.PopClipRect();
    for (const Shape& shape : drawing_.above) pen.draw(shape);
    for (const Label& label : drawing_.labels) pen.draw(label);
    if (ImGui::IsWindowHovered()) draw_hover();
}

void PlotView::draw_hover() const {
    const ImVec2 pointer = ImGui::GetMousePos();
    const Position at{(pointer.x - area_.left) / scale_, (pointer.y - area_.top) / scale_};
    if (!contains(drawing_.frame, at)) return;
    const std::vector<std::string> lines = values_at(plot_, drawing_, at);
    if (lines.empty()) return;
    const Pen pen{*ImGui::GetWindowDrawList(), {area_.left, area_.top}, scale_};
    pen.draw(Shape{
        Shape::Kind::Line, {{at.x, drawing_.frame.top}, {at.x, drawing_.frame.bottom}}, ink::text});
    ImGui::BeginTooltip();
    for (const std::string& line : lines) ImGui::TextUnformatted(line.c_str());
    ImGui::EndTooltip();
}

}  // namespace rekindle::viewer
