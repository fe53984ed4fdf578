#include "film/noise.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace rekindle::test {
namespace {

class NoiseTest : public testing::Test {
protected:
    /// Gives each pixel `count` grey samples.
    template <class Value>
    void expose(uint32_t count, Value value) {
        film.clear();
        for (uint32_t pixel = 0; pixel < pixels; ++pixel) {
            for (uint32_t sample = 0; sample < count; ++sample) {
                film.view().add(pixel, sample, splat(float(value(pixel, sample))));
            }
        }
        film.count_samples(count);
    }

    static constexpr uint32_t pixels = 101 * 75;
    std::unique_ptr<Device> cpu = open_device("cpu");
    Film film{*cpu, 101, 75};
    NoiseMeter meter{film};
    std::mt19937 random{1};
};

TEST_F(NoiseTest, FollowsItsDefinitionAtAnyBrightness) {
    for (const double scale : {1e-9, 1.0, 1e12}) {
        std::vector<std::array<double, 2>> halves(pixels);
        std::lognormal_distribution<double> level(0, 1.5);
        for (auto& half : halves) {
            if (random() % 5 > 0) half = {scale * level(random), scale * level(random)};
        }
        expose(6, [&](uint32_t pixel, uint32_t sample) { return halves[pixel][sample % 2]; });

        const auto level_of = [](const auto& half) { return (half[0] + half[1]) / 2; };
        std::vector lit = halves;
        std::erase(lit, std::array{0.0, 0.0});
        std::ranges::sort(lit, {}, level_of);
        const double median = level_of(lit[(lit.size() - 1) / 2]);
        double sum = 0;
        double bounded_sum = 0;
        double worst = 0;
        for (int pixel = 0; pixel < int(pixels); ++pixel) {
            const auto [a, b] = halves[pixel];
            const double own = level_of(halves[pixel]);
            double around = -own;
            int neighbours = -1;
            for (int y = max(pixel / 101 - 3, 0); y <= min(pixel / 101 + 3, 74); ++y) {
                for (int x = max(pixel % 101 - 3, 0); x <= min(pixel % 101 + 3, 100); ++x) {
                    around += level_of(halves[y * 101 + x]);
                    ++neighbours;
                }
            }
            const double likely = std::clamp(around / neighbours, std::min(a, b), own);
            const double error = std::abs(a - b) / 2 / (likely + 0.1 * median);
            sum += error * error;
            bounded_sum += std::pow((a - b) / 2 / (own + 0.1 * median), 2);
            worst = std::max(worst, error);
        }

        const Noise noise = meter.measure(film);
        EXPECT_NEAR(noise.level.value_or(0) / std::sqrt(sum / double(lit.size())), 1, 1e-5)
            << scale;
        EXPECT_NEAR(noise.median_luminance / median, 1, 1e-6) << scale;
        EXPECT_NEAR(noise.worst_pixel / worst, 1, 1e-5) << scale;
        EXPECT_DOUBLE_EQ(noise.unlit_share, 1 - double(lit.size()) / pixels);

        double from_tiles = 0;
        const std::vector<double> errors = meter.tile_errors();
        for (uint32_t tile = 0; tile < errors.size(); ++tile) {
            from_tiles += errors[tile] * film.tiles().pixels_in(tile);
        }
        EXPECT_NEAR(from_tiles / bounded_sum, 1, 1e-5);
    }
}

TEST_F(NoiseTest, IsTheStandardErrorAtEvenAndOddCounts) {
    for (const uint32_t count : {4, 5, 7, 64}) {
        std::normal_distribution<double> value(1, 0.1);
        expose(count, [&](uint32_t, uint32_t) { return value(random); });
        const double expected = 0.1 / std::sqrt(count) / 1.1;
        EXPECT_NEAR(meter.measure(film).level.value_or(0) / expected, 1, 0.03) << count;
        EXPECT_FALSE(meter.measure(film).is_lower_bound);
    }
}

TEST_F(NoiseTest, IsUnknownForFewSamplesOrNoLight) {
    expose(3, [](uint32_t, uint32_t sample) { return 1 + sample; });
    EXPECT_FALSE(meter.measure(film).level);
    EXPECT_EQ(meter.measure(film).unlit_share, 0);

    expose(8, [](uint32_t, uint32_t) { return 0; });
    EXPECT_FALSE(meter.measure(film).level);
    EXPECT_EQ(meter.measure(film).unlit_share, 1);

    expose(8, [](uint32_t pixel, uint32_t) { return pixel; });
    EXPECT_EQ(meter.measure(film).level, 0.0);
}

TEST_F(NoiseTest, SinglesOutAFireflyAndCountsItInFull) {
    expose(8, [](uint32_t pixel, uint32_t sample) { return pixel == 9 && sample == 3 ? 881 : 1; });
    const Noise noise = meter.measure(film);
    const double error = 880.0 / 8 / 1.1;
    EXPECT_NEAR(noise.level.value_or(0), error / std::sqrt(pixels), 1e-5);
    EXPECT_NEAR(noise.worst_pixel, error, 1e-3);
    EXPECT_NEAR(noise.without_worst, 0, 1e-3);
    EXPECT_TRUE(noise.is_lower_bound);
}

/// One sample in a hundred carries half of the light, so most pixels have met none.
TEST_F(NoiseTest, IsTrueWhereRareSamplesCarryTheLight) {
    expose(16, [&](uint32_t, uint32_t) { return random() % 100 == 0 ? 101 : 1; });
    double squares = 0;
    for (const Rgb pixel : film.develop().pixels) squares += square((pixel.x - 2) / 2.2);
    const Noise noise = meter.measure(film);
    EXPECT_NEAR(std::sqrt(squares / pixels) / noise.level.value_or(0), 1, 0.2);
    EXPECT_TRUE(noise.is_lower_bound);
}

}  // namespace
}  // namespace rekindle::test
