// The guide's tables: how they are made from sums, and what they do to a lobe.
#include <numbers>

#include "device/launch.h"
#include "guide/census.h"
#include "guide/fit_kernels.h"
#include "support/chi_squared.h"
#include "support/devices.h"
#include "transport/sampling.h"

namespace rekindle::test {
namespace {

/// Each bin gets this many samples of `light(bin)`.
template <class Light>
GuideCell fitted(Device& device, int samples, Light light) {
    std::vector<ReturnSums> sums(sums_per_cell);
    for (uint32_t bin = 0; bin < guide_bins; ++bin) {
        for (int i = 0; i < samples; ++i) sums[bin].add(ReturnSums::of(light(bin), 0));
    }
    const Buffer<ReturnSums> on_device(device, sums, "sums");
    const Buffer<uint32_t> parents(device, std::array{no_cell}, "parents");
    const Buffer<GuideCell> cell(device, 1, "a cell");
    launch(device, FitTablesKernel{on_device.data(), parents.data(), cell.data()}, 1);
    return cell.read();
}

/// Mostly dark, with a few bins that are up to a thousand times as bright.
GuideCell rugged(Device& device, uint32_t seed) {
    Uniform random(seed);
    std::array<float, guide_bins> lights{};
    for (float& light : lights) light = 1000 * std::pow(random.next(), 40.0F);
    return fitted(device, 200, [&](uint32_t bin) { return lights[bin]; });
}

/// The bin that cosine sampling maps to a direction: the concentric map, backwards.
uint32_t bin_of(Vec3 direction) {
    const bool wide = abs(direction.x) > abs(direction.y);
    const double larger = wide ? direction.x : direction.y;
    const double radius = std::copysign(std::hypot(direction.x, direction.y), larger);
    const double other =
        radius * 4 / std::numbers::pi * std::atan((wide ? direction.y : direction.x) / larger);
    const auto index = [](double x) { return std::clamp(int((x + 1) / 2 * guide_side), 0, 15); };
    return index(wide ? other : radius) * guide_side + index(wide ? radius : other);
}

class GuideTables : public DeviceTest {};
RK_ON_EACH_DEVICE(GuideTables);

TEST_P(GuideTables, AWarpedDiffuseLobePassesChiSquared) {
    for (const uint32_t seed : {1, 2}) {
        const GuideCell cell = rugged(device(), seed);
        EXPECT_TRUE(passes_chi_squared(
            [&](Vec2 u, float) { return sample_cosine_hemisphere(cell.warp(u).u); },
            [&](Vec3 v) { return v.z > 0 && v.z < 1 ? v.z * inv_pi * cell.density(bin_of(v)) : 0; },
            {.integral_tolerance = 0.005, .seed = seed}));
    }
}

TEST_P(GuideTables, APairLandsInTheBinWhoseDensityItIsGiven) {
    for (uint32_t seed = 1; seed <= 20; ++seed) {
        const GuideCell cell = rugged(device(), seed);
        Uniform random(seed);
        for (int i = 0; i < 500; ++i) {
            const Vec2 corner{i % 2 == 0 ? 0 : below_one, i / 2 == 0 ? 0 : below_one};
            const WarpedPair pair = cell.warp(i < 4 ? corner : random.pair());
            ASSERT_TRUE(pair.u.x >= 0 && pair.u.x < 1 && pair.u.y >= 0 && pair.u.y < 1);
            ASSERT_NEAR(pair.u.x * guide_side, float(pair.bin % guide_side) + 0.5, 0.50001);
            ASSERT_NEAR(pair.u.y * guide_side, std::floor(pair.bin / 16.0) + 0.5, 0.50001);
            ASSERT_EQ(pair.density, cell.density(pair.bin));
        }
    }
}

TEST_P(GuideTables, ADirectionLeadsBackToItsPair) {
    const GuideCell cell = rugged(device(), 4);
    Uniform random(4);
    for (int i = 0; i < 2000; ++i) {
        const WarpedPair pair = cell.warp(random.pair());
        const Vec2 back = square_from_disk(sample_disk(pair.u));
        ASSERT_NEAR(back.x, pair.u.x, 1e-6);
        ASSERT_NEAR(back.y, pair.u.y, 1e-6);
        ASSERT_EQ(cell.density_at(back), pair.density);
    }
}

TEST_P(GuideTables, NoBinIsStarvedAndTheDensitiesAverageOne) {
    const GuideCell cell =
        fitted(device(), 5000, [](uint32_t bin) { return bin == 37 ? 1e9F : 0; });
    double total = 0;
    for (uint32_t bin = 0; bin < guide_bins; ++bin) {
        EXPECT_GT(cell.density(bin), 0.03);
        total += cell.density(bin);
    }
    EXPECT_EQ(total, guide_bins);
    EXPECT_GT(cell.density(37), 150);
}

TEST_P(GuideTables, EvenLightOrNoneLeavesAPairWhereItWas) {
    for (const auto& [samples, light] : {std::pair{0, 0.0F}, {9, 0.0F}, {9, 3.0F}}) {
        const float same = light;
        const GuideCell cell = fitted(device(), samples, [&](uint32_t) { return same; });
        EXPECT_NEAR(cell.returns.mean, light, 1e-4);
        EXPECT_NEAR(cell.returns.root_mean_square, light, 1e-3);
        Uniform random(3);
        for (int i = 0; i < 100; ++i) {
            const Vec2 u = random.pair();
            EXPECT_NEAR(cell.warp(u).u.x, u.x, 1e-3);
            EXPECT_NEAR(cell.warp(u).u.y, u.y, 1e-3);
        }
    }
}

TEST_P(GuideTables, HaveTheCpusBits) {
    const GuideCell here = rugged(device(), 5);
    const GuideCell there = rugged(*open_device("cpu"), 5);
    for (uint32_t bin = 0; bin <= guide_bins; ++bin) EXPECT_EQ(here.start(bin), there.start(bin));
    EXPECT_EQ(here.returns.mean, there.returns.mean);
    EXPECT_EQ(here.returns.root_mean_square, there.returns.root_mean_square);
}

TEST(GuideSums, KeepTheirMeansAsTheyFade) {
    ReturnSums sums{};
    for (int i = 0; i < 50; ++i) sums.add(ReturnSums::of(i % 2 == 0 ? 1 : 3, 0.5F));
    for (const ReturnSums& some : {sums, sums.faded(0.7F), sums.faded(0.1F)}) {
        EXPECT_NEAR(some.light() / some.count(), 2, 0.01);
        EXPECT_NEAR(some.squared_light() / some.count(), 5.5, 0.01);
    }
    EXPECT_EQ(sums.faded(0.7F).count(), 35);
}

TEST(GuideSums, TakeLightThatIsNotANumberAsNone) {
    EXPECT_EQ(ReturnSums::of(std::nanf(""), 0).light(), 0);
    EXPECT_EQ(ReturnSums::of(infinity, infinity).light(), ReturnSums::most_light);
}

TEST(GuideCensus, ABusyPointGetsAFineCellAndARareOneACoarseCell) {
    const auto cpu = open_device("cpu");
    Census census(*cpu, 256);
    const CensusView view = census.begin();
    const GridPoint busy{-3, 5, 2, 13};
    const GridPoint rare{-16, 15, 15, 13};
    for (int i = 0; i < 100; ++i) view.count(busy);
    view.count(rare);
    const CellLayout layout = census.choose_cells(64, 4096);
    ASSERT_EQ(layout.parents.size(), guide_levels);

    const GuideGrid grid{layout.slots.data(), 4095, 1};
    uint32_t cell = grid.find(busy);
    for (int level = 1; level < guide_levels; ++level) {
        cell = layout.parents.at(cell);
        EXPECT_EQ(cell, grid.cell_of(busy.key(level), no_cell));
    }
    EXPECT_EQ(layout.parents.at(cell), no_cell);
    EXPECT_EQ(grid.find(rare), cell);
    EXPECT_EQ(grid.find({-3, 5, 2, 12}), no_cell);
    EXPECT_EQ(grid.find({1000, 5, 2, 13}), no_cell);
}

}  // namespace
}  // namespace rekindle::test
