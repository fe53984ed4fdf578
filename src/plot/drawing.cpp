// Lays out what surrounds the frame. The side margins come first, and then the rest goes down the
// page in the order in which it is read.
#include "plot/drawing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/axis.h"
#include "plot/series.h"

namespace rekindle::plot {
namespace {

using Anchor = Label::Anchor;
using Kind = Shape::Kind;
using Lines = std::vector<std::string>;

constexpr double padding = 12;
constexpr double gap = 6;
constexpr double tick_length = 4;
constexpr double title_size = 14;
constexpr double widest_side_label = 110;
constexpr double least_frame_side = 80;

std::string axis_title(const Axis& axis) {
    return axis.unit.empty() ? axis.label : axis.label + " (" + axis.unit + ")";
}

std::vector<Mark> visible_marks(std::vector<Mark> marks, const Ruler& ruler) {
    std::erase_if(marks, [&](const Mark& mark) { return !ruler.shows(mark.value); });
    std::ranges::sort(marks, {}, [&](const Mark& mark) { return ruler(mark.value); });
    return marks;
}

/// Markers and error bars need room on both sides, which areas must not have and bars bring along.
bool has_points_at_the_ends(const Plot& plot) {
    const auto is_line = [](const Series& series) { return series.style == Style::Line; };
    const auto is_marked = [](const Series& series) {
        return series.markers || std::ranges::any_of(series.points, [](const Point& point) {
                   return point.error.has_value();
               });
    };
    return plot.x.categories.empty() && std::ranges::all_of(plot.series, is_line) &&
           std::ranges::any_of(plot.series, is_marked);
}

class Layout {
public:
    explicit Layout(const Plot& plot) : plot_(plot) {}

    Drawing draw() {
        choose_ranges_and_margins();
        // Bold letters are about a tenth wider.
        add_paragraph(wrap_text(plot_.title, page_width(), 1.1 * title_size),
                      {.position = {padding, 0}, .size = title_size, .bold = true});
        add_paragraph(wrap_text(plot_.subtitle, page_width()),
                      {.position = {padding, 0}, .color = colors::grey});
        add_legend();
        add_x_mark_labels();

        Rectangle& frame = drawing_.frame;
        frame.top = y_.end = cursor_ + (labels_above_frame_ ? gap : 2 * gap);
        frame.bottom = y_.start = frame.top + frame_height_;
        add_y_axis();
        draw_data(plot_, x_, y_, drawing_);
        add_x_axis();
        add_marks();
        drawing_.height = std::ceil(cursor_ + padding - gap);
        drawing_.x_range = x_.range;
        drawing_.y_range = y_.range;
        return drawing_;
    }

private:
    const Plot& plot_;
    Drawing drawing_;
    Ruler x_{&plot_.x, {}, 0, 1};
    Ruler y_{&plot_.y, {}, 1, 0};
    std::vector<Tick> y_ticks_;
    double frame_height_ = std::max(plot_.frame_height, least_frame_side);
    double side_labels_height_ = 0;
    double cursor_ = padding;  ///< the top of the free part of the page
    bool labels_above_frame_ = false;

    double page_width() const { return drawing_.width - 2 * padding; }
    Lines y_title() const { return wrap_text(axis_title(plot_.y), frame_height_); }

    /// Where to centre text of this width, as near `x` as the page allows.
    double on_page(double x, double width) const {
        return std::max(width / 2 + 2, std::min(x, drawing_.width - width / 2 - 2));
    }

    void choose_ranges_and_margins() {
        const Extents extents = data_extents(plot_);
        const int steps = int(frame_height_ / (plot_.y.categories.empty() ? 32 : line_height + 1));
        x_.range = axis_range(plot_.x, extents.x, 0);
        y_.range = axis_range(plot_.y, extents.y, plot_.grid.rows() > 0 ? 0 : steps);
        y_ticks_ = axis_ticks(plot_.y, y_.range, steps);

        double right = 2 * padding;
        for (const Mark& mark : visible_marks(plot_.y_marks, y_)) {
            const Lines lines = wrap_text(mark.label, widest_side_label);
            right = std::max(right, gap + widest(lines) + padding);
            side_labels_height_ += line_height * double(lines.size());
        }
        frame_height_ = std::max(frame_height_, side_labels_height_);

        double left = 0;
        for (const Tick& tick : y_ticks_) left = std::max(left, text_width(tick.label));
        left += padding + line_height * double(y_title().size()) + 2 * gap + tick_length;
        drawing_.width = std::max(plot_.width, std::ceil(left + least_frame_side + right));
        drawing_.frame.left = x_.start = std::round(left);
        drawing_.frame.right = x_.end = std::round(drawing_.width - right);
        if (has_points_at_the_ends(plot_)) {
            x_.start += padding;
            x_.end -= padding;
        }
    }

    /// Writes lines downwards from `top`, and returns where they end.
    double add_lines(const Lines& lines, Label label, double top) {
        const double height = label.size / text_size * line_height;
        for (const std::string& line : lines) {
            label.text = line;
            label.position.y = top + height / 2;
            drawing_.labels.push_back(label);
            top += height;
        }
        return top;
    }

    void add_paragraph(const Lines& lines, const Label& label) {
        if (!lines.empty()) cursor_ = add_lines(lines, label, cursor_) + gap / 2;
    }

    void add_legend() {
        constexpr double key_width = 22;
        double left = padding;
        double top = cursor_ + gap / 2;
        const auto add_entry = [&](const std::string& name) {
            const Lines lines = wrap_text(name, page_width() - key_width - gap);
            const double width = key_width + gap + widest(lines);
            if (left > padding && left + width > padding + page_width()) {
                left = padding;
                top = cursor_ + 2;
            }
            const Rectangle key{left, top + 2.5, left + key_width, top + line_height - 2.5};
            cursor_ = std::max(cursor_, add_lines(lines, {.position = {key.right + gap, 0}}, top));
            left += width + 2 * gap;
            return key;
        };
        for (size_t i = 0; i < plot_.series.size(); ++i) {
            const std::string& name = plot_.series[i].name;
            if (!name.empty()) draw_key(plot_, i, add_entry(name), drawing_);
        }
        for (const auto& [name, color] : plot_.grid.kinds) {
            if (name.empty()) continue;
            drawing_.above.push_back({Kind::Polygon, add_entry(name).corners(), color});
        }
    }

    /// They stand above the frame, and one that would meet its neighbour starts a new row.
    void add_x_mark_labels() {
        double top = cursor_;
        double taken = HUGE_VAL;
        for (const Mark& mark : visible_marks(plot_.x_marks, x_)) {
            const Lines lines = wrap_text(mark.label, page_width());
            if (lines.empty()) continue;
            const double width = widest(lines);
            const double x = on_page(x_(mark.value), width);
            if (x - width / 2 < taken) top = cursor_ + (labels_above_frame_ ? 0 : gap);
            const Label label{.position = {x, 0}, .anchor = Anchor::Middle};
            cursor_ = std::max(cursor_, add_lines(lines, label, top));
            taken = x + width / 2 + gap;
            labels_above_frame_ = true;
        }
    }

    void add_y_axis() {
        const Rectangle& frame = drawing_.frame;
        double taken = HUGE_VAL;
        for (const Tick& tick : y_ticks_) {
            const double y = y_(tick.value);
            drawing_.data.push_back(
                {Kind::Line, {{frame.left, y}, {frame.right, y}}, colors::light_grey, 0.7});
            add_stroke({frame.left - tick_length, y}, {frame.left, y});
            if (y + line_height > taken) continue;
            drawing_.labels.push_back({tick.label, {frame.left - tick_length - 3, y}, Anchor::End});
            taken = y;
        }
        add_stroke({frame.left, frame.top}, {frame.left, frame.bottom});
        Position position{padding + line_height / 2, (frame.top + frame.bottom) / 2};
        for (const std::string& line : y_title()) {
            drawing_.labels.push_back(
                {.text = line, .position = position, .anchor = Anchor::Middle, .upwards = true});
            position.x += line_height;
        }
    }

    /// As many as have room for their labels.
    std::vector<Tick> numbered_x_ticks() const {
        for (int steps = int(drawing_.frame.width() / 50);; --steps) {
            std::vector<Tick> ticks = axis_ticks(plot_.x, x_.range, steps);
            double taken = -HUGE_VAL;
            const auto crowded = [&](const Tick& tick) {
                const double width = text_width(tick.label);
                const double x = on_page(x_(tick.value), width);
                return x - width / 2 < std::exchange(taken, x + width / 2 + gap);
            };
            if (std::ranges::none_of(ticks, crowded)) return ticks;
            if (steps == 1) return {ticks.front()};
        }
    }

    /// Names wrap within their share of the axis. If that would split a word, they all turn
    /// upwards.
    void add_x_tick_labels(const std::vector<Tick>& ticks, double top) {
        const auto names = double(plot_.x.categories.size());
        const double room = names == 0 ? HUGE_VAL : drawing_.frame.width() / names - gap;
        const bool upwards = std::ranges::any_of(
            ticks, [&](const Tick& tick) { return widest_word(tick.label) > room; });
        for (const Tick& tick : ticks) {
            const double x = x_(tick.value);
            if (upwards) {
                drawing_.labels.push_back({.text = tick.label,
                                           .position = {x, top},
                                           .anchor = Anchor::End,
                                           .upwards = true});
                cursor_ = std::max(cursor_, top + text_width(tick.label));
            } else {
                const Lines lines = wrap_text(tick.label, room);
                const Label label{.position = {on_page(x, widest(lines)), 0},
                                  .anchor = Anchor::Middle};
                cursor_ = std::max(cursor_, add_lines(lines, label, top));
            }
        }
    }

    void add_x_axis() {
        const Rectangle& frame = drawing_.frame;
        const std::vector<Tick> ticks =
            plot_.x.categories.empty()
                ? numbered_x_ticks()
                : axis_ticks(plot_.x, x_.range, int(frame.width() / line_height));
        add_stroke({frame.left, frame.bottom}, {frame.right, frame.bottom});
        for (const Tick& tick : ticks) {
            add_stroke({x_(tick.value), frame.bottom},
                       {x_(tick.value), frame.bottom + tick_length});
        }
        cursor_ = frame.bottom + line_height / 2;
        add_x_tick_labels(ticks, cursor_);
        cursor_ += gap / 2;
        add_paragraph(wrap_text(axis_title(plot_.x), frame.width()),
                      {.position = {(frame.left + frame.right) / 2, 0}, .anchor = Anchor::Middle});
    }

    /// A horizontal mark's label stands to the right of the frame, below those before it.
    void add_marks() {
        const Rectangle& frame = drawing_.frame;
        for (const Mark& mark : visible_marks(plot_.x_marks, x_)) {
            const double x = x_(mark.value);
            add_stroke({x, frame.top - gap}, {x, frame.bottom}, Kind::DashedLine);
        }
        double taken = frame.top - gap;
        double still_to_place = side_labels_height_;
        for (const Mark& mark : visible_marks(plot_.y_marks, y_)) {
            const double y = y_(mark.value);
            add_stroke({frame.left, y}, {frame.right, y}, Kind::DashedLine);
            const Lines lines = wrap_text(mark.label, widest_side_label);
            const double top = std::min(y - line_height / 2, frame.bottom + gap - still_to_place);
            still_to_place -= line_height * double(lines.size());
            taken = add_lines(lines, {.position = {frame.right + gap, 0}}, std::max(top, taken));
        }
    }

    void add_stroke(Position from, Position to, Kind kind = Kind::Line) {
        drawing_.above.push_back({kind, {from, to}, colors::black});
    }
};

}  // namespace

Drawing draw(const Plot& plot) { return Layout(plot).draw(); }

}  // namespace rekindle::plot
