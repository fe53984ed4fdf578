// The error bounds that core/math.h states, against the C library in double precision.
#include "core/math.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

namespace rekindle {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// The largest error at a million arguments in [low, high]: half are spread evenly over the
/// interval, and half evenly over the floats in it, which reaches every exponent.
template <class ErrorAt>
double worst_error(float low, float high, const ErrorAt& error_at) {
    std::mt19937 generator(1);
    std::uniform_real_distribution<double> value(low, high);
    std::uniform_int_distribution<uint32_t> bits(float_bits(low), float_bits(high));
    double worst = max(error_at(low), error_at(high));
    for (int i = 0; i < 500'000; ++i) {
        for (const float x : {float(value(generator)), float_from_bits(bits(generator))}) {
            const double error = error_at(x);
            if (std::isnan(error)) return error;
            worst = max(error, worst);
        }
    }
    return worst;
}

double relative_error(double value, double exact) {
    return value == exact ? 0 : std::abs(value / exact - 1);
}

TEST(Math, ReciprocalsAreExactButTakeDenormalsAsZero) {
    for (const float x : {1.0F, -3.0F, 0.1F, smallest_normal, 0x1p126F, -0x1.fffffep125F}) {
        EXPECT_EQ(reciprocal(x), 1 / x);
    }
    for (const float sign : {1.0F, -1.0F}) {
        for (const float x : {0.0F, 0x1.fffffcp-127F})
            EXPECT_EQ(reciprocal(sign * x), sign * infinity);
        for (const float x : {0x1.000002p126F, infinity}) {
            EXPECT_EQ(float_bits(reciprocal(sign * x)), float_bits(sign * 0));
        }
    }
    EXPECT_TRUE(std::isnan(reciprocal(std::nanf(""))));
}

TEST(Math, SineAndCosineKeepTheirBound) {
    const auto error = [](float magnitude) {
        double worst = 0;
        for (const float turns : {magnitude, -magnitude}) {
            const double angle = 2 * std::numbers::pi * std::remainder(double(turns), 1.0);
            const SinCos result = sincos_turns(turns);
            worst = std::max({std::abs(result.sin - std::sin(angle)),
                              std::abs(result.cos - std::cos(angle)), worst});
        }
        return worst;
    };
    EXPECT_LT(worst_error(0, 1, error), 2e-7);
    EXPECT_LT(worst_error(1, 0x1p20F, error), 2e-7);
}

TEST(Math, QuarterTurnsAreExact) {
    const float sines[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; ++quarter) {
        const SinCos result = sincos_turns(float(quarter) / 4);
        EXPECT_EQ(result.sin, sines[quarter & 3]);
        EXPECT_EQ(result.cos, sines[(quarter + 1) & 3]);
    }
}

TEST(Math, LogarithmKeepsItsBound) {
    const auto error = [](float x) { return relative_error(log(x), std::log(double(x))); };
    EXPECT_LT(worst_error(0.5F, 2, error), 4e-7);
    EXPECT_LT(worst_error(0x1p-126F, std::numeric_limits<float>::max(), error), 4e-7);
    EXPECT_EQ(log(1.0F), 0);
}

TEST(Math, ExponentialKeepsItsBound) {
    const auto error = [](float x) { return relative_error(exp(x), std::exp(double(x))); };
    EXPECT_LT(worst_error(0, 88, error), 3e-7);
    EXPECT_LT(worst_error(0, 86.999F, [&](float x) { return error(-x); }), 3e-7);
}

TEST(Math, ExponentialIsFiniteEverywhere) {
    EXPECT_EQ(exp(0.0F), 1);
    for (const float x : {-87.1F, -infinity, nan}) EXPECT_EQ(exp(x), 0);
    EXPECT_EQ(exp(infinity), exp(88.0F));
}

TEST(Math, ArctangentKeepsItsBoundInEveryOctant) {
    const auto error = [](float slope) {
        double worst = 0;
        for (const float a : {-0.7F, 3e20F}) {
            for (const float b : {a * slope, -a * slope}) {
                worst = std::max({std::abs(atan2(a, b) - std::atan2(double(a), double(b))),
                                  std::abs(atan2(b, a) - std::atan2(double(b), double(a))), worst});
            }
        }
        return worst;
    };
    EXPECT_LT(worst_error(1e-10F, 1, error), 5e-7);
    EXPECT_EQ(atan2(0.0F, 0.0F), 0);
}

TEST(Math, ArccosineIsAccurateUpToThePoles) {
    const auto error = [](float x) {
        return max(std::abs(acos(x) - std::acos(double(x))),
                   std::abs(acos(-x) - std::acos(-double(x))));
    };
    EXPECT_LT(worst_error(0, 1, error), 5e-7);
    EXPECT_EQ(acos(1.0001F), 0);
    EXPECT_EQ(acos(-1.0001F), pi);
}

TEST(Math, DifferenceOfProductsSurvivesCancellation) {
    const auto error = [](float a) {
        const float b = 1.2345678F;
        const float c = 0.7654321F;
        const float d = a * b / c;
        const double exact = double(a) * b - double(c) * d;
        return relative_error(difference_of_products(a, b, c, d), exact);
    };
    EXPECT_LE(worst_error(1e-10F, 1e10F, error), 1.5 * 0x1p-23);
}

TEST(Math, NanInTheFirstPlaceIsDropped) {
    EXPECT_EQ(min(nan, 1.0F), 1);
    EXPECT_EQ(max(nan, 1.0F), 1);
    EXPECT_EQ(clamp(nan, 2.0F, 3.0F), 2);
    EXPECT_EQ(safe_sqrt(nan), 0);
    EXPECT_FALSE(is_finite(nan));
}

}  // namespace
}  // namespace rekindle
