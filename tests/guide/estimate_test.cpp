// The guide keeps an image's mean, lowers its error, and is on where that pays.
#include "guide/guided.h"

namespace rekindle::test {
namespace {

/// Between two seeds.
double squared_error(const TestScene& stage, Options options) {
    const Image first = stage.render(options).image;
    ++options.seed;
    const Image second = stage.render(options).image;
    double total = 0;
    for (size_t i = 0; i < first.pixels.size(); ++i) {
        total += square(sum(first.pixels[i] - second.pixels[i]));
    }
    return total;
}

class Guiding : public DeviceTest {
protected:
    bool is_guided(const SceneDescription& scene, Options options) {
        options.crop = Crop{0, 0, 1, 1};
        return TestScene(device(), scene).session(options).guide() != nullptr;
    }
};
RK_ON_EACH_DEVICE(Guiding);

TEST_P(Guiding, KeepsTheFurnacesClosedForm) {
    for (const double albedo : {0.3, 0.8}) {
        const Rendering result =
            TestScene(device(), furnace(albedo)).render(guided(sized(32, 32, 64)));
        EXPECT_GT(result.report.guide.value_or(GuideReport{}).cells, 20U);
        EXPECT_NEAR(mean(result.image) * (1 - albedo), 1, 0.01) << albedo;
    }
}

TEST_P(Guiding, KeepsTheFurnacesSeriesUnderADepthLimit) {
    Options options = guided(sized(32, 32, 32));
    for (const uint32_t depth : {1, 2, 4}) {
        options.max_depth = depth;
        const double series = (1 - std::pow(0.5, depth)) / (1 - 0.5);
        EXPECT_NEAR(mean(TestScene(device(), furnace(0.5)).render(options).image) / series, 1,
                    0.005);
    }
}

/// Pixels are independent, so their differences give the standard error of the mean difference.
TEST_P(Guiding, KeepsTheMeanOfEveryMaterial) {
    const bool on_gpu = device().info().backend != Backend::Cpu;
    const Options options = on_gpu ? sized(256, 144, 256) : sized(48, 27, 24);
    for (const char* name : {"plastics", "principled", "layers", "dielectrics", "conductors"}) {
        const TestScene stage(
            device(), load_scene(source_path("tests/scenes") / (std::string(name) + ".xml")));
        const Image plain = stage.render(options).image;
        const Image image = stage.render(guided(options)).image;
        double total = 0;
        double squares = 0;
        for (size_t i = 0; i < plain.pixels.size(); ++i) {
            total += sum(image.pixels[i] - plain.pixels[i]);
            squares += square(sum(image.pixels[i] - plain.pixels[i]));
        }
        EXPECT_LT(std::abs(total), 4 * std::sqrt(squares)) << name;
        EXPECT_NEAR(mean(image) / mean(plain), 1, on_gpu ? 0.002 : 0.03) << name;
    }
}

TEST_P(Guiding, LowersTheErrorOfIndirectLight) {
    const TestScene stage(device(), shaded_cornell());
    Options options = sized(128, 128, 16);
    options.crop = Crop{32, 64, 64, 32};
    EXPECT_LT(squared_error(stage, guided(options)), squared_error(stage, options) / 3);
}

TEST_P(Guiding, RendersBlackScenesAndEmptyViews) {
    SceneDescription dark = cornell();
    for (Shape& shape : dark.shapes) shape.radiance.reset();
    EXPECT_EQ(mean(TestScene(device(), dark).render(guided(sized(8, 8, 17))).image), 0);

    Options away = guided(sized(1, 1, 17));
    away.look_at = LookAt{{0, 1, 9}, {0, 1, 10}};
    const Rendering result = TestScene(device(), cornell()).render(away);
    EXPECT_EQ(mean(result.image), 0);
    EXPECT_EQ(result.report.spp, 17U);
}

TEST_P(Guiding, LeavesItsPilotOutOfTheCounts) {
    const RunReport run = TestScene(device(), cornell()).render(guided(sized(8, 8, 4))).report;
    EXPECT_EQ(run.paths, 8 * 8 * 4U);
    EXPECT_LT(run.totals.closest_rays, 10 * run.paths);
    ASSERT_TRUE(run.guide);
    EXPECT_GT(run.guide.value_or(GuideReport{}).pilot_paths, 10'000U);
    EXPECT_LE(run.guide.value_or(GuideReport{}).seconds, run.seconds);
}

TEST_P(Guiding, IsOnForALargeImageOfARoomWhateverTheSamplesOrTheScheduler) {
    for (const uint32_t spp : {1, 4096}) {
        EXPECT_TRUE(is_guided(cornell(), sized(720, 720, spp)));
        EXPECT_TRUE(is_guided(cornell(), under("regen", sized(720, 720, spp))));
    }
}

TEST_P(Guiding, IsOffWhereItWouldNotPayOrWasNotWanted) {
    const Options large = sized(720, 720, 64);
    EXPECT_FALSE(is_guided(cornell(), sized(64, 64, 4096)));
    EXPECT_FALSE(is_guided(cornell(), guided(large, GuideMode::Off)));

    Options changed = large;
    changed.roulette_depth = 3;
    EXPECT_FALSE(is_guided(cornell(), changed));
    EXPECT_TRUE(is_guided(cornell(), guided(changed)));
    changed = large;
    changed.max_depth = 2;
    EXPECT_FALSE(is_guided(cornell(), changed));

    SceneDescription dark = cornell();
    const MaterialId soot = dark.add(DiffuseMaterial{uniform(0.04F)});
    for (Shape& shape : dark.shapes) shape.material = soot;
    EXPECT_FALSE(is_guided(dark, large));

    SceneDescription glowing = cornell();
    for (Shape& shape : glowing.shapes) shape.radiance = uniform(1);
    EXPECT_FALSE(is_guided(glowing, large));

    SceneDescription open = cornell();
    open.shapes = {{Sphere{Transform::translate({0, 1, 0}) * Transform::scale({2, 2, 2})}, 0}};
    EXPECT_FALSE(is_guided(open, large));
}

TEST_P(Guiding, PlaysNoRouletteIfThatIsOff) {
    Options options = guided(sized(8, 8, 4));
    options.roulette_depth = no_limit;
    options.max_depth = 7;
    const RunReport run = TestScene(device(), furnace(0.3)).render(options).report;
    EXPECT_EQ(run.totals.closest_rays, 7 * run.paths);
}

}  // namespace
}  // namespace rekindle::test
