#include <algorithm>
#include <random>

#include "film/tone_mapper.h"
#include "support/devices.h"

namespace rekindle {
namespace {

int srgb_code(double linear) {
    const double v = std::clamp(linear, 0.0, 1.0);
    return int(
        std::lround(255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055)));
}

/// Greys whose logarithms have a bell-shaped spread around `centre`.
std::vector<Rgb> greys(size_t count, float centre, unsigned seed = 1) {
    std::mt19937 generator(seed);
    std::normal_distribution<float> stops(0, 2);
    std::vector<Rgb> pixels(count);
    for (Rgb& pixel : pixels) pixel = splat(centre * std::exp2(stops(generator)));
    return pixels;
}

struct Painted {
    std::vector<Rgba8> pixels;
    Levels levels;
};

Painted paint(Device& device, const std::vector<Rgb>& colours, const Look& look) {
    const Buffer<Rgb> input(device, colours, "a test");
    LayerView layers{{}, uint32_t(colours.size()), 1};
    layers.denoised = input.data();
    ToneMapper mapper(device, layers.pixels());
    return {mapper.paint(layers, look).download(), mapper.levels()};
}

using Tone = test::DeviceTest;
RK_ON_EACH_DEVICE(Tone);

TEST_P(Tone, EachStopDoublesTheLightBeforeTheNearestSrgbCode) {
    const std::vector<Rgb> colours = greys(5003, 0.05F);
    for (const float exposure : {0.0F, 3.0F, -2.0F}) {
        const Painted painted = paint(device(), colours, {.exposure = exposure});
        for (size_t i = 0; i < colours.size(); ++i) {
            ASSERT_EQ(painted.pixels[i].g, srgb_code(colours[i].y * std::exp2(exposure)));
            ASSERT_EQ(painted.pixels[i].a, 255);
        }
    }
    EXPECT_EQ(paint(device(), {splat(0.25F)}, {.exposure = -0.5F}).pixels[0].r,
              srgb_code(0.25 / std::sqrt(2)));
}

TEST_P(Tone, FilmicKeepsMiddleGreyAndFollowsItsFormula) {
    std::vector<Rgb> colours = greys(2000, 1);
    colours[0] = {0, 0.18F, 1e30F};
    const Painted painted = paint(device(), colours, {.tone_map = ToneMap::Filmic});
    EXPECT_EQ(painted.pixels[0], (Rgba8{0, uint8_t(srgb_code(0.18)), 255, 255}));
    for (size_t i = 1; i < colours.size(); ++i) {
        const double response = 0.18 * std::pow(colours[i].x / 0.18, 1.5);
        ASSERT_NEAR(painted.pixels[i].r, srgb_code(response / (response + 0.82)), 1);
    }
}

TEST_P(Tone, AutoExposureFindsMiddleGreyAtAnyBrightnessDespiteBlackAndFireflies) {
    for (const float level : {1e-9F, 0.3F, 1e12F}) {
        std::vector<Rgb> colours(1000, splat(level));
        std::fill_n(colours.begin(), 700, splat(0));
        colours.back() = splat(level * 1e6F);
        const Painted painted = paint(device(), colours, {.auto_exposure = true});
        EXPECT_NEAR(painted.levels.exposure, std::log2(0.18 / level), 0.01);
        EXPECT_EQ(painted.pixels[800].g, srgb_code(0.18));
        EXPECT_EQ(painted.pixels[0].g, 0);
    }
}

TEST_P(Tone, EqualizingGivesEachPixelItsRank) {
    for (const float centre : {1e-9F, 1e12F}) {
        std::vector<Rgb> colours = greys(20001, centre);
        std::ranges::sort(colours, {}, &Rgb::x);
        const Painted painted = paint(device(), colours, {.tone_map = ToneMap::Equalize});
        for (size_t i = 0; i < colours.size(); ++i) {
            ASSERT_NEAR(painted.pixels[i].g, 255.0 * double(i) / 20000, 1);
        }
    }
}

TEST_P(Tone, ImagesWithNoContrastStaySensible) {
    for (const ToneMap map : {ToneMap::Srgb, ToneMap::Filmic, ToneMap::Equalize}) {
        const Look look{.tone_map = map, .auto_exposure = true};
        const Painted black = paint(device(), {splat(0), splat(0)}, look);
        EXPECT_EQ(black.pixels[1], (Rgba8{0, 0, 0, 255}));
        EXPECT_EQ(black.levels.exposure, 0);
        EXPECT_NEAR(paint(device(), {splat(7)}, look).pixels[0].g,
                    map == ToneMap::Equalize ? 127.5 : srgb_code(0.18), 0.5);
    }
}

}  // namespace
}  // namespace rekindle
