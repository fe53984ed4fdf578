// A CPU that is given no scheduler renders without warps, and nothing else may show it.
#include "render/rendering.h"

namespace rekindle::test {
namespace {

void expect_the_warps_result(const TestScene& test, const Options& options) {
    const Rendering tiles = test.render(options);
    const Rendering warps = test.render(under("persistent", options));
    EXPECT_EQ(tiles.report.warp_width, 1);
    EXPECT_EQ(warps.report.warp_width, 32);
    EXPECT_TRUE(tiles.image.pixels == warps.image.pixels);
    EXPECT_EQ(tiles.report.totals.closest_rays, warps.report.totals.closest_rays);
    EXPECT_EQ(tiles.report.totals.shadow_rays, warps.report.totals.shadow_rays);
    EXPECT_EQ(tiles.report.totals.cut_off, warps.report.totals.cut_off);
    EXPECT_EQ(tiles.report.totals.lanes().utilization(), 1);
    EXPECT_EQ(tiles.report.totals.drain.utilization(), 1);
}

TEST(TileDriver, GivesTheWarpsBytesAndRaysAtAnyThreadCount) {
    for (const int threads : {1, 3}) {
        const std::unique_ptr<Device> device = open_device("cpu", threads);
        for (const std::string name : {"layers", "media", "instances"}) {
            SCOPED_TRACE(name);
            Options options = sized(13, 9, 3);
            options.max_depth = 5;
            expect_the_warps_result(
                {*device, load_scene(source_path("tests/scenes/" + name + ".xml"))}, options);
        }
    }
}

/// Each scene has other materials or lights, of which some are shaded eight at a time.
TEST(TileDriver, ShadesInVectorsWithTheSameBytes) {
    const std::unique_ptr<Device> device = open_device("cpu", 2);
    for (const std::string name :
         {"area-lights", "conductors", "delta-lights", "dielectrics", "many-lamps", "plastics",
          "principled", "projector", "shapes", "textures"}) {
        SCOPED_TRACE(name);
        const TestScene test(*device, load_scene(source_path("tests/scenes/" + name + ".xml")));
        Options options = sized(23, 17, 4);
        options.max_depth = 6;
        options.roulette_depth = 2;
        expect_the_warps_result(test, options);
        options.sampler = SamplerKind::Independent;
        options.max_depth = 2;
        expect_the_warps_result(test, options);
    }
}

TEST(TileDriver, FollowsTheGuideWithTheSameBytes) {
    const std::unique_ptr<Device> device = open_device("cpu", 2);
    for (const std::string name : {"conductors", "plastics"}) {
        SCOPED_TRACE(name);
        Options options = sized(32, 24, 4);
        options.guide = GuideMode::On;
        expect_the_warps_result({*device, load_scene(source_path("tests/scenes/" + name + ".xml"))},
                                options);
    }
}

TEST(TileDriver, StartsPathsFromEveryKindOfCamera) {
    const std::unique_ptr<Device> device = open_device("cpu", 1);
    const TestScene test(*device, cornell());
    Options options = sized(13, 9, 3);
    for (const PixelFilter filter : {PixelFilter::Box, PixelFilter::Tent, PixelFilter::Gaussian}) {
        options.filter = filter;
        expect_the_warps_result(test, options);
    }
    options.aperture_radius = 0.1;
    expect_the_warps_result(test, options);
    options.aperture_radius.reset();
    options.own_camera = test.description.cameras.at(0);
    options.own_camera->projection = Projection::Orthographic;
    expect_the_warps_result(test, options);
}

/// These take several rounds, which end within a pass, and list some pixels more than once.
TEST(TileDriver, SharesAdaptivePassesBetweenThreads) {
    const std::unique_ptr<Device> device = open_device("cpu", 2);
    Options options = sized(41, 31, 48);
    options.adaptive = true;
    expect_the_warps_result({*device, load_scene(source_path("scenes/cornell.xml"))}, options);
}

TEST(TileDriver, MakesWayForWarpsWhenLanesAreTraced) {
    const std::unique_ptr<Device> device = open_device("cpu", 1);
    const TestScene test(*device, load_scene(source_path("scenes/cornell.xml")));
    const Rendering traced = test.render(sized(16, 16, 2), true);
    EXPECT_EQ(traced.report.warp_width, 32);
    EXPECT_GT(traced.report.totals.shading_steps, 0);
    EXPECT_FALSE(traced.trace.bins.empty());
}

}  // namespace
}  // namespace rekindle::test
