#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "core/math.h"
#include "device/buffer.h"
#include "device/launch_blocks.h"
#include "device/probes.h"
#include "support/devices.h"

namespace rekindle::test {
namespace {

class Warps : public DeviceTest {
protected:
    static constexpr uint32_t warps = 7;  // not a whole number of the GPU's blocks
    static constexpr uint32_t threads = warps * warp_size;

    std::vector<float> values;
    std::vector<LaneRecord> records;

    void SetUp() override {
        DeviceTest::SetUp();
        if (IsSkipped()) return;
        std::mt19937 random(1);
        for (uint32_t i = 0; i < threads; ++i) values.push_back(float(int32_t(random())) / 1000);
        std::fill_n(values.begin(), warp_size, 1.0F);               // a full ballot
        std::fill_n(values.begin() + warp_size, warp_size, -1.0F);  // and an empty one

        const Buffer<float> input(device(), values, "a test");
        const Buffer<uint32_t> tickets(device(), std::vector{0U}, "a test");
        const Buffer<LaneRecord> output(device(), threads, "a test");
        launch(device(), WarpProbe{input.data(), tickets.data(), output.data()}, warps);
        records = output.download();
    }
};
RK_ON_EACH_DEVICE(Warps);

TEST_P(Warps, DivideAndTakeRootsAsTheCpuDoesForEveryFloat) {
    if (device().info().backend == Backend::Cpu) GTEST_SKIP() << "the CPU's forms define them";
    const Buffer<uint32_t> wrong(device(), std::vector{0U, 0U}, "a test");
    launch(device(), DivisionProbe{1 << 10, wrong.data()}, warps_for(1 << 22));
    EXPECT_EQ(wrong.download(), (std::vector{0U, 0U}));
}

TEST_P(Warps, KnowTheirPlace) {
    for (uint32_t i = 0; i < threads; ++i) {
        EXPECT_EQ(records[i].warp, i / 32);
        EXPECT_EQ(records[i].warps, warps);
    }
}

TEST_P(Warps, BallotAndCountThePrefix) {
    for (uint32_t i = 0; i < threads; ++i) {
        const float* first = &values[i - i % 32];
        for (Lane lane = 0; lane < warp_size; ++lane) {
            ASSERT_EQ(LaneMask{records[i].positive_lanes}.has(lane), first[lane] > 0);
        }
        EXPECT_EQ(records[i].positive_before,
                  std::count_if(first, first + i % 32, [](float value) { return value > 0; }));
    }
}

/// The even items and the odd items meet last.
float tree_sum(const float* first, size_t stride) {
    if (stride == 32) return *first;
    return tree_sum(first, 2 * stride) + tree_sum(first + stride, 2 * stride);
}

TEST_P(Warps, SumInOneOrder) {
    for (uint32_t i = 0; i < threads; ++i)
        EXPECT_EQ(records[i].sum, tree_sum(&values[i - i % 32], 1));
}

TEST_P(Warps, ShuffleStructsAndWrapAround) {
    for (uint32_t i = 0; i < threads; ++i)
        EXPECT_EQ(records[i].shuffled, i - i % 32 + (i + 5) % 32);
}

TEST_P(Warps, HaveTheirOwnSharedMemory) {
    for (uint32_t i = 0; i < threads; ++i) EXPECT_EQ(records[i].neighbour, i ^ 1);
}

TEST_P(Warps, RunOnceAndTellEveryLane) {
    std::set<uint32_t> tickets;
    for (uint32_t i = 0; i < threads; ++i) {
        EXPECT_EQ(records[i].ticket, records[i - i % 32].ticket);
        tickets.insert(records[i].ticket);
    }
    EXPECT_EQ(tickets, std::set<uint32_t>({0, 1, 2, 3, 4, 5, 6}));
}

class Blocks : public DeviceTest {};
RK_ON_EACH_DEVICE(Blocks);

TEST_P(Blocks, ShareMemoryAcrossBarriers) {
    for (uint32_t size = 32; size <= 1024; size *= 2) {
        const Buffer<ThreadRecord> output(device(), 3 * size, "a test");
        launch_blocks(device(), BlockProbe{output.data()}, {3, size});
        const std::vector<ThreadRecord> records = output.download();
        for (uint32_t i = 0; i < records.size(); ++i) {
            const auto& [block, blocks, mirrored, warp, warps, warp_sum, arrivals] = records[i];
            ASSERT_EQ(std::tuple(block, blocks), std::tuple(i / size, 3));
            ASSERT_EQ(std::tuple(warp, warps), std::tuple(i % size / 32, size / 32));
            ASSERT_EQ(mirrored, i ^ (size - 1));
            ASSERT_EQ(warp_sum, 32 * 32 * warp + 31 * 16);
            ASSERT_EQ(arrivals, warps);
        }
        EXPECT_GE(resident_blocks<BlockProbe>(device(), size), device().info().processors);
    }
}

TEST_P(Blocks, RefuseOtherSizes) {
    for (const uint32_t size : {0, 16, 96, 2048}) {
        EXPECT_THROW(launch_blocks(device(), BlockProbe{nullptr}, {1, size}), OptionError);
    }
}

TEST_P(Blocks, AtomicsLoseNothing) {
    constexpr Grid grid{64, 256};
    std::mt19937 random(1);
    for (const int lowest : {-900, -200, 100}) {
        std::vector<float> values(grid.blocks * grid.threads);
        for (float& value : values) value = float(lowest + int(random() % 400));
        const Buffer<float> input(device(), values, "a test");
        const Buffer<Totals> output(device(), std::vector{Totals{0, 0, 0, infinity, -infinity}},
                                    "a test");
        launch_blocks(device(), AtomicProbe{input.data(), output.data()}, grid);

        const Totals totals = output.read();
        EXPECT_EQ(totals.wide, values.size() * UINT32_MAX);
        EXPECT_EQ(totals.narrow, values.size());
        EXPECT_EQ(totals.sum, std::accumulate(values.begin(), values.end(), 0.0));
        EXPECT_EQ(totals.min, std::ranges::min(values));
        EXPECT_EQ(totals.max, std::ranges::max(values));
    }
}

}  // namespace
}  // namespace rekindle::test
