#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "plot/drawing.h"

namespace rekindle::plot {
namespace {

/// The boxes of the data's shapes of one colour, as shares of the frame with y upwards.
std::vector<std::array<double, 4>> boxes(const Plot& plot, Color color) {
    const Drawing drawing = draw(plot);
    const Rectangle& frame = drawing.frame;
    std::vector<std::array<double, 4>> found;
    for (const Shape& shape : drawing.data) {
        if (shape.color != color) continue;
        std::array<double, 4> box{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
        for (const Position& point : shape.points) {
            const double x = std::round(1000 * (point.x - frame.left) / frame.width()) / 1000;
            const double y = std::round(1000 * (frame.bottom - point.y) / frame.height()) / 1000;
            box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x),
                   std::max(box[3], y)};
        }
        found.push_back(box);
    }
    return found;
}

using Boxes = decltype(boxes({}, {}));

Plot two_series(Style style) {
    return {.y = {.max = 10},
            .series = {{.style = style, .points = {{0, 2}, {1, 2}}},
                       {.style = style, .points = {{0, 5}, {1, 3}}}}};
}

TEST(Drawing, AreasStack) {
    EXPECT_EQ(boxes(two_series(Style::Area), palette[1]), Boxes({{0, 0.2, 1, 0.7}}));
}

TEST(Drawing, BarsStandSideBySideOrStack) {
    EXPECT_EQ(boxes(two_series(Style::Bars), palette[1]),
              Boxes({{0.25, 0, 0.45, 0.5}, {0.75, 0, 0.95, 0.3}}));
    EXPECT_EQ(boxes(two_series(Style::StackedBars), palette[1]),
              Boxes({{0.05, 0.2, 0.45, 0.7}, {0.55, 0.2, 0.95, 0.5}}));
}

TEST(Drawing, ALogarithmicLineBreaksAtZero) {
    const Plot plot{.y = {.scale = Scale::Log},
                    .series = {{.points = {{0, 1}, {1, 10}, {2, 0}, {3, 10}, {4, 100}}}}};
    EXPECT_EQ(boxes(plot, palette[0]), Boxes({{0, 0, 0.25, 0.5}, {0.75, 0.5, 1, 1}}));
}

TEST(Drawing, TheAxisHoldsErrorBars) {
    const Plot plot{.series = {{.style = Style::Bars, .points = {{0, 5, Interval{4, 10}}}}}};
    const Boxes bars = boxes(plot, colors::black);
    ASSERT_EQ(bars.size(), 1);
    EXPECT_EQ(bars[0][1], 0.4);
    EXPECT_EQ(bars[0][3], 1);
}

TEST(Drawing, CellsOfOneKindMerge) {
    const Plot plot{.grid = {.kinds = {{"live", colors::blue}},
                             .columns = 4,
                             .cells = {0, 0, 9, 0, 9, 0, 0, 0}}};
    EXPECT_EQ(boxes(plot, colors::blue),
              Boxes({{0, 0, 0.5, 0.5}, {0.75, 0, 1, 0.5}, {0.25, 0.5, 1, 1}}));
}

/// Plots with long words, crowded marks, and values of any size or none.
class RandomPlots {
public:
    Plot next() {
        magnitude_ = std::pow(10.0, below(30) - 15);
        Plot plot{.title = text(), .subtitle = text(), .x = axis(), .y = axis()};
        plot.width = 300 + below(600);
        plot.frame_height = 60 + below(300);
        if (below(4) == 0) {
            plot.x.scale = Scale::Linear;
            for (int i = below(30); i >= 0; --i) plot.x.categories.push_back(text());
        }
        for (int i = below(8); i > 0; --i) {
            Series series{.name = text(), .style = Style(below(4)), .markers = below(2) == 0};
            for (int j = below(5); j > 0; --j) {
                series.points.push_back({value(), value(), Interval{value(), value()}});
            }
            plot.series.push_back(series);
        }
        for (int i = below(4); i > 0; --i) plot.x_marks.push_back({value(), text()});
        for (int i = below(4); i > 0; --i) plot.y_marks.push_back({value(), text()});
        return plot;
    }

private:
    std::mt19937 random_{1};
    double magnitude_ = 1;

    int below(int bound) { return int(random_() % bound); }

    double value() {
        constexpr std::array odd{0.0, HUGE_VAL, double(NAN), -1.0};
        return below(8) == 0 ? odd[below(4)] : magnitude_ * below(1000);
    }

    std::string text() {
        std::string text;
        for (int i = below(below(5) == 0 ? 150 : 20); i > 0; --i) text += "Wai e-m0"[below(8)];
        return text;
    }

    Axis axis() {
        Axis axis{.label = text(), .scale = Scale(below(3)), .percent = below(5) == 0};
        if (below(5) == 0) axis.min = value();
        if (below(5) == 0) axis.max = value();
        return axis;
    }
};

Rectangle box_of(const Label& label) {
    const double width = text_width(label.text, label.size);
    const double before = width * int(label.anchor) / 2;
    const double half = label.size / 2;
    const auto [x, y] = label.position;
    if (label.upwards) return {x - half, y + before - width, x + half, y + before};
    return {x - before, y - half, x - before + width, y + half};
}

bool overlap(const Rectangle& a, const Rectangle& b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

void assert_labels_clear(const Drawing& drawing) {
    std::vector<Rectangle> taken{drawing.frame};
    for (const Label& label : drawing.labels) {
        const Rectangle box = box_of(label);
        ASSERT_TRUE(box.left >= 0 && box.right <= drawing.width) << label.text;
        ASSERT_TRUE(box.top >= 0 && box.bottom <= drawing.height) << label.text;
        for (const Rectangle& other : taken) ASSERT_FALSE(overlap(box, other)) << label.text;
        taken.push_back(box);
    }
}

TEST(Drawing, NoLabelOverlapsOrIsCutOffAndAllShapesAreFinite) {
    RandomPlots plots;
    for (int i = 0; i < 1000; ++i) {
        const Drawing drawing = draw(i == 0 ? Plot{} : plots.next());
        ASSERT_NO_FATAL_FAILURE(assert_labels_clear(drawing)) << "plot " << i;
        for (const Shape& shape : drawing.data) {
            for (const auto& [x, y] : shape.points)
                ASSERT_TRUE(std::isfinite(x + y)) << "plot " << i;
        }
    }
}

}  // namespace
}  // namespace rekindle::plot
