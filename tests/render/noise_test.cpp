#include <barrier>
#include <numeric>
#include <thread>

#include "render/adaptive.h"
#include "render/goal.h"
#include "render/rendering.h"

namespace rekindle::test {
namespace {

Options to_noise(int width, int height, double noise) {
    Options options;
    options.size = {width, height};
    options.noise = noise;
    return options;
}

struct Finished {
    Ending ending;
    Image image;
    RunReport report;
    std::vector<uint32_t> tile_samples;
};

Finished finish(RenderSession& session, const GoalCallbacks& callbacks = {}) {
    const Ending ending = render_to_goal(session, callbacks);
    return {ending, session.image(), session.report(), session.film().tile_samples()};
}

Finished finish(const TestScene& stage, const Options& options) {
    RenderSession session = stage.session(options);
    return finish(session);
}

/// The noise as it is defined, but with each pixel's true error.
double true_error(const Image& image, const Rendering& reference) {
    double sum = 0;
    int lit = 0;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const double right = luminance(reference.image.pixels[i]);
        if (right == 0) continue;
        ++lit;
        sum += std::pow((luminance(image.pixels[i]) - right) /
                            (right + 0.1 * reference.report.noise.median_luminance),
                        2);
    }
    return std::sqrt(sum / lit);
}

class Noises : public testing::Test {
protected:
    std::unique_ptr<Device> cpu = open_device("cpu");
    TestScene stage{*cpu, cornell()};
};

TEST_F(Noises, MatchTheTrueErrorUnderBothSamplers) {
    Options options = sized(48, 48, 1024);
    options.max_depth = 3;
    options.seed = 99;
    const Rendering reference = stage.render(options);
    options.spp = 64;
    options.seed = 0;
    std::array<double, 2> noise{};
    for (const SamplerKind sampler : {SamplerKind::Sobol, SamplerKind::Independent}) {
        options.sampler = sampler;
        const Rendering run = stage.render(options);
        noise.at(size_t(sampler)) = run.report.noise.level.value_or(0);
        EXPECT_NEAR(true_error(run.image, reference) / noise.at(size_t(sampler)), 1, 0.2);
    }
    EXPECT_LT(noise[0], 0.9 * noise[1]) << "the samples' own variance could not tell them apart";
}

TEST_F(Noises, StopARenderAtTheFirstCheckThatMeetsThem) {
    const Finished run = finish(stage, to_noise(24, 24, 0.08));
    ASSERT_EQ(run.ending, Ending::Noise);
    EXPECT_LE(run.report.noise.level.value_or(1), 0.08);
    ASSERT_GT(run.report.spp, 16U);

    EXPECT_TRUE(same_bytes(run.image, stage.render(sized(24, 24, run.report.spp)).image));
    for (uint32_t spp = 16; spp < run.report.spp; spp = next_check(spp)) {
        EXPECT_GT(stage.render(sized(24, 24, spp)).report.noise.level.value_or(0), 0.08) << spp;
    }
}

TEST_F(Noises, ThatCannotBeReachedEndWithTheReason) {
    Options options = to_noise(8, 8, 1e-6);
    EXPECT_EQ(finish(stage, options).ending, Ending::OutOfReach);
    options.spp = 300;
    const Finished capped = finish(stage, options);
    EXPECT_EQ(capped.ending, Ending::Samples);
    EXPECT_EQ(capped.report.spp, 300U);

    SceneDescription dark = cornell();
    for (Shape& shape : dark.shapes) shape.radiance.reset();
    const Finished unlit = finish(TestScene(*cpu, dark), to_noise(8, 8, 0.02));
    EXPECT_EQ(unlit.ending, Ending::Black);
    EXPECT_FALSE(unlit.report.noise.level);
}

TEST_F(Noises, DoNotWaitForALoneFirefly) {
    RenderSession session = stage.session(to_noise(8, 8, 0.1));
    session.film().view().add(20, 0, splat(1e9F));
    const Finished run = finish(session);
    EXPECT_EQ(run.ending, Ending::Firefly);
    EXPECT_GT(run.report.noise.level.value_or(0), 0.1);
}

TEST_F(Noises, ARenderStoppedByTimeEqualsOneOfItsCount) {
    for (const bool adaptive : {false, true}) {
        Options options;
        options.size = {20, 12};
        options.adaptive = adaptive;
        options.seconds = 0.1;
        const Finished timed = finish(stage, options);
        EXPECT_EQ(timed.ending, Ending::Time);
        options.seconds.reset();
        options.spp = timed.report.spp;
        EXPECT_TRUE(same_bytes(timed.image, stage.render(options).image));
    }
}

TEST_F(Noises, ProgressPredictsTheEndAndNeverClaimsIt) {
    RenderSession session = stage.session(to_noise(24, 24, 0.05));
    std::vector<Progress> shown;
    finish(session, {[&](const Progress& progress) { shown.push_back(progress); }});
    EXPECT_FALSE(shown.front().noise || shown.front().seconds_left);
    EXPECT_GT(shown.back().noise.value_or(0), 0.05);
    EXPECT_GT(shown.back().done.value_or(0), 0.6);
    EXPECT_GE(shown.back().seconds_left.value_or(-1), 0);
}

TEST_F(Noises, ClampLimitsEverySampleAndDarkens) {
    Options options = sized(16, 16, 8);
    const Image plain = stage.render(options).image;
    options.clamp = 0.0625F;
    const Image image = stage.render(options).image;
    float brightest = 0;
    for (const Rgb pixel : image.pixels) brightest = std::max(brightest, max_component(pixel));
    EXPECT_LE(brightest, 0.0625F);
    EXPECT_GT(brightest, 0.05F);
    EXPECT_LT(mean(image), mean(plain));
    options.clamp = 1e9F;
    EXPECT_TRUE(same_bytes(stage.render(options).image, plain));
}

Options adaptive(Options options) {
    options.adaptive = true;
    return options;
}

class Adaptive : public DeviceTest {};
RK_ON_EACH_DEVICE(Adaptive);

TEST_P(Adaptive, DecidesAlikeUnderEverySchedulerAndInAnySteps) {
    const Options options = adaptive(to_noise(37, 29, 0.08));
    const std::unique_ptr<Device> cpu = open_device("cpu");
    const Finished expected = finish(TestScene(*cpu, cornell()), options);
    ASSERT_GT(std::ranges::max(expected.tile_samples), std::ranges::min(expected.tile_samples));

    const TestScene stage(device(), cornell());
    uint32_t pause = 0;
    for (const std::string_view kind : scheduler_names()) {
        if (kind == "fixed-k") continue;
        RenderSession session = stage.session(under(kind, options));
        session.render(40);
        session.restart();
        session.render(7);
        session.render(pause += 4);
        const Finished run = finish(session);
        EXPECT_TRUE(same_bytes(run.image, expected.image)) << kind;
        EXPECT_EQ(run.report.noise, expected.report.noise) << kind;
    }
}

TEST_F(Noises, AnAdaptivePixelIsThePlainPixelOfItsCount) {
    const Finished run = finish(stage, adaptive(sized(21, 19, 50)));
    const Tiles tiles{21, 19};
    uint64_t paths = 0;
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        const auto x = int(tiles.x(tile, 18));
        const auto y = int(tiles.y(tile, 18));
        Options plain = sized(21, 19, run.tile_samples[tile]);
        plain.crop = {x, y, 1, 1};
        EXPECT_EQ(stage.render(plain).image.at(0, 0), run.image.at(x, y)) << tile;
        paths += uint64_t{run.tile_samples[tile]} * tiles.pixels_in(tile);
    }
    EXPECT_EQ(run.report.paths, paths);
    EXPECT_LE(paths, 21U * 19 * 50);
}

TEST(TileWeights, FollowTheDeviationsAndNeverGiveUpABlackTile) {
    const Tiles tiles{240, 40};
    const auto variance = [&](uint32_t tile) {
        return std::array{0.0, 1.0, 9.0}.at(tile % tiles.across() / 10);
    };
    std::vector<uint32_t> samples(tiles.count(), 16);
    for (uint32_t passes = 16; passes < 1024; passes = next_check(passes)) {
        std::vector<double> errors(tiles.count());
        for (uint32_t tile = 0; tile < errors.size(); ++tile) {
            errors[tile] = variance(tile) / samples[tile];
        }
        const std::vector<uint32_t> weights = tile_weights(tiles, errors, samples, passes);
        EXPECT_LE(std::reduce(weights.begin(), weights.end()), tiles.count());
        for (uint32_t tile = 0; tile < errors.size(); ++tile) {
            samples[tile] += weights[tile] * (next_check(passes) - passes);
        }
    }
    const auto mean_of = [&](int first) {
        return std::reduce(samples.begin() + first + 2, samples.begin() + first + 8) / 6.0;
    };
    EXPECT_GE(*std::ranges::min_element(samples), 1024U / 8);
    EXPECT_NEAR(mean_of(20) / mean_of(10), 3, 0.5);
}

/// Ranks that are threads.
class ThreadTeam final : public Team {
public:
    struct Table {
        std::barrier<> barrier{3};
        std::array<std::vector<uint64_t>, 3> values;
    };

    ThreadTeam(Table& table, uint32_t rank) : table_(table), rank_(rank) {}
    uint32_t rank() const override { return rank_; }
    uint32_t size() const override { return 3; }
    void sum(std::span<uint64_t> values) const override {
        table_.values.at(rank_).assign(values.begin(), values.end());
        table_.barrier.arrive_and_wait();
        const auto& [a, b, c] = table_.values;
        for (size_t i = 0; i < values.size(); ++i) values[i] = a.at(i) + b.at(i) + c.at(i);
        table_.barrier.arrive_and_wait();
    }

private:
    Table& table_;
    uint32_t rank_;
};

TEST_F(Noises, ATeamStopsWhereOneWouldAndItsImagesAddUp) {
    for (const Options& options : {adaptive(to_noise(26, 17, 0.07)), to_noise(2, 1, 0.05)}) {
        ThreadTeam::Table table;
        std::array<Finished, 3> ranks{};
        const auto run_rank = [&](uint32_t rank) {
            const std::unique_ptr<Device> device = open_device("cpu", 1);
            const TestScene own(*device, cornell());
            const ThreadTeam team(table, rank);
            RenderSession session(own.scene, resolve_settings(own.description, options), team);
            ranks.at(rank) = finish(session, {.save = [] {}, .save_seconds = 0.002 * rank});
        };
        {
            const std::jthread first(run_rank, 0), second(run_rank, 1), third(run_rank, 2);
        }
        const Finished alone = finish(stage, options);
        Image joined = alone.image;
        for (size_t i = 0; i < joined.pixels.size(); ++i) {
            joined.pixels[i] = splat(0);
            for (const Finished& rank : ranks) joined.pixels[i] += rank.image.pixels[i];
        }
        EXPECT_TRUE(same_bytes(joined, alone.image));
        for (const Finished& rank : ranks) EXPECT_EQ(rank.report.noise, alone.report.noise);
    }
}

}  // namespace
}  // namespace rekindle::test
