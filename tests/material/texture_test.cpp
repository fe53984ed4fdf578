#include "scene/texture_table.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

class Texture : public testing::Test {
protected:
    /// Bitmap 0 has two rows of floats: 1 2 4 8, and 16 32 64 128.
    Texture() {
        scene.bitmaps.push_back({4, 2, 1, std::vector<float>{1, 2, 4, 8, 16, 32, 64, 128}});
    }

    Parameter add(const TextureDescription& texture) { return {splat(1), scene.add(texture)}; }

    Parameter grid(TextureFilter filter, TextureWrap wrap, UvTransform to_uv = {}) {
        return add(BitmapTexture{0, to_uv, filter, wrap});
    }

    TextureValue value(const Parameter& parameter, Vec2 uv, TextureUse use = TextureUse::Colour) {
        const TextureTable table(*device, scene);
        return look_up<feature::textures>(table.view(), TextureTable::record(parameter), uv, use);
    }

    float red(const Parameter& parameter, float u, float v) {
        return value(parameter, {u, v}).colour.x;
    }

    std::unique_ptr<Device> device = open_device("cpu", 1);
    SceneDescription scene;
};

TEST_F(Texture, BlendsBetweenTheCentresOfTexels) {
    const Parameter smooth = grid(TextureFilter::Bilinear, TextureWrap::Repeat);
    EXPECT_EQ(red(smooth, 0.125F, 0.25F), 1);
    EXPECT_EQ(red(smooth, 0.875F, 0.75F), 128);
    EXPECT_EQ(red(smooth, 0.1875F, 0.25F), 1.25F);
    EXPECT_EQ(red(smooth, 0.5F, 0.5F), (2 + 4 + 32 + 64) / 4.0F);
}

TEST_F(Texture, NearestTakesTheTexelThatItIsIn) {
    const Parameter blocky = grid(TextureFilter::Nearest, TextureWrap::Repeat);
    EXPECT_EQ(red(blocky, 0.249F, 0.499F), 1);
    EXPECT_EQ(red(blocky, 0.25F, 0.5F), 32);
    EXPECT_EQ(red(blocky, -1e-10F, 3), 8);
    EXPECT_EQ(value(blocky, {0.3F, 0.4F}).gradient.x, 0);
}

TEST_F(Texture, Wraps) {
    const Parameter repeat = grid(TextureFilter::Bilinear, TextureWrap::Repeat);
    EXPECT_EQ(red(repeat, 0, 0.25F), 4.5F);
    EXPECT_EQ(red(repeat, 0.9375F, 0.25F), 6.25F);
    EXPECT_EQ(red(repeat, -2.625F, 7.75F), 32);
    const Parameter mirror = grid(TextureFilter::Bilinear, TextureWrap::Mirror);
    EXPECT_EQ(red(mirror, 1, 0.25F), 8);
    EXPECT_EQ(red(mirror, 1.375F, -0.25F), 4);
    EXPECT_EQ(red(mirror, -1.625F, 2.75F), 32);
    const Parameter clamped = grid(TextureFilter::Bilinear, TextureWrap::Clamp);
    EXPECT_EQ(red(clamped, -3, 0), 1);
    EXPECT_EQ(red(clamped, 0.25F, 9), 24);
}

TEST_F(Texture, StaysInsideItsBitmapForAnyCoordinate) {
    for (const TextureFilter filter : {TextureFilter::Bilinear, TextureFilter::Nearest}) {
        for (const TextureWrap wrap :
             {TextureWrap::Repeat, TextureWrap::Mirror, TextureWrap::Clamp}) {
            const Parameter parameter = grid(filter, wrap);
            for (const float t : {infinity, -infinity, std::nanf(""), 1e30F, -3e9F, 1.0F}) {
                const float found = red(parameter, t, t);
                EXPECT_TRUE(found >= 1 && found <= 128) << t;
            }
        }
    }
}

TEST_F(Texture, DecodesSrgbBeforeItBlends) {
    scene.bitmaps.push_back({2, 1, 3, std::vector<uint8_t>{0, 10, 128, 255, 10, 128}, true});
    scene.bitmaps.push_back({1, 1, 1, std::vector<uint8_t>{51}, false});
    const Parameter encoded = add(BitmapTexture{1});
    const Rgb middle = value(encoded, {0.5F, 0.5F}).colour;
    EXPECT_EQ(middle.x, 0.5F);
    EXPECT_FLOAT_EQ(middle.y, 10 / 255.0F / 12.92F);
    EXPECT_FLOAT_EQ(middle.z, 0.2158605F);
    EXPECT_EQ(value(encoded, {0.75F, 0.5F}).colour, texel(scene.bitmaps[1], 1, 0));
    EXPECT_EQ(value(add(BitmapTexture{2}), {0.1F, 0.9F}).colour, splat(0.2F));
}

TEST_F(Texture, TheGradientIsTheLimitOfDifferences) {
    Uniform random(1);
    for (const TextureWrap wrap : {TextureWrap::Repeat, TextureWrap::Mirror, TextureWrap::Clamp}) {
        Parameter height = grid(TextureFilter::Bilinear, wrap, {{2, 0}, {0, -0.5F}, {0, 0}});
        height.factor = splat(0.25F);
        for (int i = 0; i < 50; ++i) {
            // Odd multiples of 1/64 keep the step within one cell.
            const auto coordinate = [&] { return (2 * floor(random.between(-64, 64)) + 1) / 64; };
            const Vec2 uv{coordinate(), coordinate()};
            const TextureValue here = value(height, uv);
            EXPECT_NEAR(here.gradient.x, (red(height, uv.x + 0x1p-7F, uv.y) - here.colour.x) * 128,
                        1e-3);
            EXPECT_NEAR(here.gradient.y, (red(height, uv.x, uv.y + 0x1p-7F) - here.colour.x) * 128,
                        1e-3);
        }
    }
}

TEST_F(Texture, CheckerboardsAlternateAndNest) {
    const Parameter inner = grid(TextureFilter::Nearest, TextureWrap::Repeat);
    const Parameter board =
        add(CheckerboardTexture{uniform(0.5F), inner, {{2, 0}, {0, 2}, {0, 0}}});
    EXPECT_EQ(red(board, 0.1F, 0.1F), 0.5F);
    EXPECT_EQ(red(board, 0.3F, 0.3F), 0.5F);
    EXPECT_EQ(red(board, 0.3F, 0.1F), 2);
    EXPECT_EQ(red(board, -0.1F, 0.1F), 8);
    EXPECT_EQ(value(board, {0.3F, 0.1F}, TextureUse::Number).colour.x, 0.5F);
    EXPECT_EQ(TextureTable(*device, scene).mean({{2, 0, 0}, board.texture}),
              (Rgb{0.5F + 255 / 8.0F, 0, 0}));
}

TEST_F(Texture, UploadsEachUsedBitmapOnceAtFourBytesATexel) {
    scene.bitmaps.assign(2, {100, 100, 3, std::vector<uint8_t>(30'000), true});
    add(BitmapTexture{1});
    add(BitmapTexture{1});
    const TextureTable table(*device, scene);
    EXPECT_LT(device->usage().bytes, 43'000U);
}

}  // namespace
}  // namespace rekindle::test
