// In a furnace of albedo a, with roulette from the first bounce, a path goes on with the chance a
// at each step. So the light and the lanes of every scheduler have closed forms.
#include "render/rendering.h"

namespace rekindle::test {
namespace {

class Furnace : public DeviceTest {};
RK_ON_EACH_DEVICE(Furnace);

/// 1 + a + … + a^(k − 1)
double series(double a, uint32_t k) { return (1 - std::pow(a, k)) / (1 - a); }

/// The mean length of the longest among some paths.
double longest_of(int paths, double a) {
    double steps = 0;
    for (int k = 0; k < 1000; ++k) steps += 1 - std::pow(1 - std::pow(a, k), paths);
    return steps;
}

Options geometric_paths(uint32_t spp) {
    Options options = sized(32, 32, spp);
    options.roulette_depth = 1;
    return options;
}

double ratio(uint64_t part, uint64_t whole) { return double(part) / double(whole); }

TEST_P(Furnace, RegenerationKeepsAllTheLightAndItsLanesBusy) {
    for (const double a : {0.3, 0.8}) {
        const TestScene stage(device(), furnace(a));
        const Rendering regen = stage.render(under("regen", geometric_paths(256), 1024));
        EXPECT_NEAR(mean(regen.image) * (1 - a), 1, 0.01) << a;

        const Totals& totals = regen.report.totals;
        EXPECT_NEAR(ratio(totals.closest_rays, regen.report.paths) * (1 - a), 1, 0.01) << a;
        EXPECT_GT(totals.lanes().utilization(), 0.95) << a;
        EXPECT_EQ(totals.steady.active, totals.steady.launched) << a;
        EXPECT_LT(totals.drain.active, totals.drain.launched) << a;
        EXPECT_EQ(totals.cut_off, 0U);
    }
}

TEST_P(Furnace, TheLastBatchLaunchesOnlyItsOwnPaths) {
    Options options = under("fixed-k", geometric_paths(4), 3008);
    options.fixed_k = 5;
    const Totals totals = TestScene(device(), furnace(0.5)).render(options).report.totals;
    EXPECT_EQ(totals.lanes().launched, 32 * 32 * 4 * 5U);
}

TEST_P(Furnace, AHugeKDoesNotStepAnEmptyPoolToTheEnd) {
    Options options = under("fixed-k", geometric_paths(1), 1024);
    options.fixed_k = max_finite_depth;
    const Totals totals = TestScene(device(), furnace(0.5)).render(options).report.totals;
    EXPECT_EQ(totals.lanes().launched, 1024 * 1024U);
    EXPECT_EQ(totals.cut_off, 0U);
}

TEST(FurnaceOnTheCpu, RegenerationsOwnPoolSuitsASmallImageOnManyThreads) {
    const auto cpu = open_device("cpu", 16);
    const Rendering regen =
        TestScene(*cpu, furnace(0.8)).render(under("regen", geometric_paths(16)));
    EXPECT_GT(regen.report.totals.lanes().utilization(), 0.95);
}

TEST(FurnaceOnTheCpu, CountsTheWallsThatAFarShapeLeavesTooSmall) {
    const auto cpu = open_device("cpu");
    SceneDescription scene = furnace(0.5);
    const CompiledScene alone(*cpu, scene);
    EXPECT_EQ(alone.too_small_count(), 0U);
    scene.shapes.push_back(
        {Sphere{Transform::translate({1e14, 0, 0}) * Transform::scale({1e12, 1e12, 1e12})}});
    EXPECT_EQ(CompiledScene(*cpu, scene).too_small_count(), alone.primitive_count());
}

TEST_P(Furnace, FixedKLosesTheTailAndIdlesItsLanes) {
    for (const auto& [a, k] : {std::pair{0.3, 1U}, {0.3, 4U}, {0.6, 10U}, {0.9, 5U}}) {
        SCOPED_TRACE(testing::Message() << "albedo " << a << ", K " << k);
        Options options = under("fixed-k", geometric_paths(64), 1024);
        options.fixed_k = k;
        const auto [image, report, trace] = TestScene(device(), furnace(a)).render(options, true);
        EXPECT_NEAR(mean(image) / series(a, k), 1, 0.01);
        EXPECT_EQ(report.totals.lanes().launched, report.paths * k);
        EXPECT_NEAR(report.totals.lanes().utilization(), series(a, k) / k, 0.01);
        EXPECT_NEAR(ratio(report.totals.cut_off, report.paths), std::pow(a, k), 0.01);
        for (uint32_t step = 0; step < k; ++step) {
            EXPECT_NEAR(trace.bins.at(step).utilization(), std::pow(a, step), 0.06) << step;
        }
    }
}

TEST_P(Furnace, TheDepthLimitCountsSegments) {
    const TestScene stage(device(), furnace(0.7));
    for (const uint32_t depth : {1, 2, 5}) {
        Options options = sized(32, 32, 32);
        options.max_depth = depth;
        options.roulette_depth = no_limit;
        const Rendering result = stage.render(options);
        EXPECT_NEAR(mean(result.image) / series(0.7, depth), 1, 0.005) << depth;
        EXPECT_EQ(result.report.totals.closest_rays, result.report.paths * depth);
        EXPECT_EQ(result.report.totals.cut_off, result.report.paths);
    }
}

TEST_P(Furnace, NaiveSchedulersWaitForTheLongestPath) {
    constexpr double a = 0.5;
    constexpr int pool = 128;
    const TestScene stage(device(), furnace(a));
    Options options = geometric_paths(96);
    options.sampler = SamplerKind::Independent;
    const double of_a_warp = 1 / ((1 - a) * longest_of(warp_size, a));

    const LaneCounts batch = stage.render(under("wait-all", options, pool)).report.totals.lanes();
    EXPECT_NEAR(batch.utilization(), 1 / ((1 - a) * longest_of(pool, a)), 0.01);
    EXPECT_NEAR(ratio(batch.active, batch.in_busy_warps), of_a_warp, 0.01);

    const Rendering warps = stage.render(under("megakernel", options));
    EXPECT_NEAR(mean(warps.image) * (1 - a), 1, 0.01);
    EXPECT_NEAR(warps.report.totals.lanes().utilization(), of_a_warp, 0.01);
    EXPECT_GT(stage.render(under("persistent", options, pool)).report.totals.lanes().utilization(),
              0.95);
}

TEST_P(Furnace, CountersAgreeExactly) {
    const TestScene stage(device(), furnace(0.7));
    Options options = sized(23, 17, 5);
    options.max_depth = 6;
    const Totals reference = stage.render(options).report.totals;
    EXPECT_GT(reference.shadow_rays, 0U);
    EXPECT_GT(reference.cut_off, 0U);

    for (const std::string_view kind : scheduler_names()) {
        SCOPED_TRACE(kind);
        const auto [image, report, trace] = stage.render(under(kind, options, 23 * 17), true);
        const Totals& totals = report.totals;
        EXPECT_EQ(report.paths, 23U * 17 * 5);
        EXPECT_EQ(totals.closest_rays, reference.closest_rays);
        EXPECT_EQ(totals.shadow_rays, reference.shadow_rays);
        EXPECT_EQ(totals.cut_off, reference.cut_off);
        EXPECT_GE(totals.traversal.active, totals.rays());
        EXPECT_GE(totals.traversal.launched, totals.traversal.active);
        if (kind != "persistent") {
            EXPECT_EQ(totals.lanes().active, totals.closest_rays);
        }

        LaneCounts traced;
        for (const LaneCounts& bin : trace.bins) {
            traced += bin;
            EXPECT_LE(bin.active, bin.in_busy_warps);
            EXPECT_LE(bin.in_busy_warps, bin.launched);
            EXPECT_TRUE(kind != "compact" || bin.launched - bin.active < warp_size);
        }
        EXPECT_EQ(traced, totals.lanes());
        // Resident warps race for the queue, so the first is sure of work only if it is alone.
        const bool races = kind == "megakernel" || kind == "persistent";
        const auto first =
            races ? stage.render(under(kind, options, warp_size), true).trace : trace;
        EXPECT_EQ(first.lane_map.at(0), 1);
        EXPECT_EQ(std::ranges::max(first.lane_map), 6);
    }
}

TEST_P(Furnace, OnlyWaitAllWaitsAtEachStep) {
    const TestScene stage(device(), furnace(0.9));
    Options options = sized(16, 16, 4);
    options.max_depth = 40;
    for (const std::string_view kind : scheduler_names()) {
        const auto [image, report, trace] = stage.render(under(kind, options, 128), true);
        const double waits_per_step = ratio(report.usage.host_waits, trace.bins.size());
        if (kind == "wait-all") {
            EXPECT_GE(waits_per_step, 1);
        } else {
            EXPECT_LT(waits_per_step, 0.5) << kind;
        }
    }
}

TEST_P(Furnace, KFollowsFromTheBias) {
    struct Case {
        double albedo;
        std::optional<double> bias;
        uint32_t k;
    };
    for (const auto& [albedo, bias, k] :
         {Case{0.3, {}, 5}, Case{0.6, 0.1, 6}, Case{0.1, 0.01, 3}, Case{0, {}, 2}}) {
        Options options = under("fixed-k", geometric_paths(1));
        options.bias = bias;
        const RunReport report = TestScene(device(), furnace(albedo)).session(options).report();
        EXPECT_NEAR(report.pilot_albedo.value_or(-1), albedo, 1e-5);
        EXPECT_EQ(report.max_depth, k) << albedo;
    }
    EXPECT_EQ(steps_for_bias(0.01, 0.9), 45U);
    EXPECT_EQ(steps_for_bias(0.01, 1.3), steps_for_bias(0.01, 0.99));
}

TEST_P(Furnace, KIsGivenOrHeldToTheScenesLimit) {
    TestScene stage(device(), furnace(0.5));
    Options options = under("fixed-k", geometric_paths(1));
    const auto depth = [&] { return stage.session(options).report().max_depth; };
    stage.description.settings.max_depth = 3;
    EXPECT_EQ(depth(), 3U);
    options.max_depth = 30;
    options.bias = 0.1;
    EXPECT_EQ(depth(), 30U);
    options.fixed_k = 7;
    EXPECT_EQ(depth(), 7U);
    options.scheduler = "regen";
    EXPECT_EQ(depth(), 30U);
}

}  // namespace
}  // namespace rekindle::test
