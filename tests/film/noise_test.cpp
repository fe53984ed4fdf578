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

        std::erase(halves, std::array{0.0, 0.0});
        std::ranges::sort(halves, {}, [](const auto& half) { return half[0] + half[1]; });
        const auto [even, odd] = halves[(halves.size() - 1) / 2];
        const double median = (even + odd) / 2;
        double sum = 0;
        double worst = 0;
        for (const auto& [a, b] : halves) {
            const double error = std::abs(a - b) / 2 / ((a + b) / 2 + 0.1 * median);
            sum += error * error;
            worst = std::max(worst, error);
        }

        const Noise noise = meter.measure(film);
        EXPECT_NEAR(noise.level.value_or(0), std::sqrt(sum / double(halves.size())), 1e-5) << scale;
        EXPECT_NEAR(noise.median_luminance / median, 1, 1e-6) << scale;
        EXPECT_NEAR(noise.worst_pixel, worst, 1e-5) << scale;
        EXPECT_DOUBLE_EQ(noise.unlit_share, 1 - double(halves.size()) / pixels);

        double from_tiles = 0;
        const std::vector<double> errors = meter.tile_errors();
        for (uint32_t tile = 0; tile < errors.size(); ++tile) {
            from_tiles += errors[tile] * film.tiles().pixels_in(tile);
        }
        EXPECT_NEAR(from_tiles / sum, 1, 1e-5);
    }
}

TEST_F(NoiseTest, IsTheStandardErrorAtEvenAndOddCounts) {
    for (const uint32_t count : {4, 5, 7, 64}) {
        std::normal_distribution<double> value(1, 0.1);
        expose(count, [&](uint32_t, uint32_t) { return value(random); });
        const double expected = 0.1 / std::sqrt(count) / 1.1;
        EXPECT_NEAR(meter.measure(film).level.value_or(0) / expected, 1, 0.03) << count;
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

TEST_F(NoiseTest, SinglesOutAFirefly) {
    expose(8, [](uint32_t pixel, uint32_t sample) { return pixel == 9 && sample == 3 ? 1e6 : 1; });
    const Noise noise = meter.measure(film);
    EXPECT_NEAR(noise.level.value_or(0), 1 / std::sqrt(pixels), 1e-5);
    EXPECT_NEAR(noise.worst_pixel, 1, 1e-4);
    EXPECT_EQ(noise.without_worst, 0);
}

}  // namespace
}  // namespace rekindle::test
