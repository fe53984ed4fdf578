#include <gtest/gtest.h>

#include <cmath>

#include "plot/axis.h"

namespace rekindle::plot {
namespace {

std::string labels(const Axis& axis, Interval data, int steps = 6) {
    std::string text;
    for (const Tick& tick : axis_ticks(axis, axis_range(axis, data, steps), steps)) {
        text += (text.empty() ? "" : " ") + tick.label;
    }
    return text;
}

TEST(Axis, LinearTicksAreRound) {
    EXPECT_EQ(labels({}, {0, 0.47}), "0 0.1 0.2 0.3 0.4 0.5");
    EXPECT_EQ(labels({}, {-13, 27}), "−20 −10 0 10 20 30");
    EXPECT_EQ(labels({}, {0, 2.4e6}), "0 0.5M 1M 1.5M 2M 2.5M");
    EXPECT_EQ(labels({.percent = true}, {0, 1}), "0% 20% 40% 60% 80% 100%");
    EXPECT_EQ(labels({.whole = true}, {0, 2}), "0 1 2");
}

TEST(Axis, LogarithmicTicksSuitTheSpan) {
    EXPECT_EQ(labels({.scale = Scale::Log}, {0.01, 1e4}), "0.01 0.1 1 10 100 1000 10k");
    EXPECT_EQ(labels({.scale = Scale::Log}, {1.2, 40}), "1 2 5 10 20 50");
    EXPECT_EQ(labels({.scale = Scale::Log, .min = 3, .max = 4}, {3, 4}), "3 3.2 3.4 3.6 3.8 4");
    EXPECT_EQ(labels({.scale = Scale::Log2}, {256, 1 << 28}), "256 4Ki 64Ki 1Mi 16Mi 256Mi");
}

TEST(Axis, FixedEndsStay) {
    const Interval range = axis_range({.min = 0.25, .max = 0.93}, Interval{0, 7}, 6);
    EXPECT_EQ(range.low, 0.25);
    EXPECT_EQ(range.high, 0.93);
}

TEST(Axis, TwoTicksAtLeastGiveTheScale) {
    EXPECT_EQ(labels({.min = 0.5, .max = 18.5, .whole = true}, {1, 18}, 3), "5 10 15");
    for (int steps = 1; steps < 8; ++steps) {
        for (int i = 0; i < 80; ++i) {
            const double high = 0.7 * std::pow(1.1, i);
            for (const Scale scale : {Scale::Linear, Scale::Log, Scale::Log2}) {
                EXPECT_GE(axis_ticks({.scale = scale}, {0.5, high}, steps).size(), 2u)
                    << high << " in " << steps;
            }
        }
    }
}

TEST(Axis, OneValueStillGetsARange) {
    EXPECT_EQ(labels({}, {0, 0}, 2), "0 0.5 1");
    EXPECT_EQ(labels({}, {5, 5}, 2), "4 5 6");
    EXPECT_EQ(labels({.scale = Scale::Log}, {10, 10}, 2), "1 10 100");
    EXPECT_EQ(labels({.max = 1}, {3, 4}, 2), "0 0.5 1");
}

}  // namespace
}  // namespace rekindle::plot
