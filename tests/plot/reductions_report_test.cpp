#include "report/reductions_report.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace rekindle {
namespace {

/// A GPU with an awkward name, on which `tree` wins at the small size and is not tried at the
/// large.
Benchmark example() {
    const auto row = [](const Variant& variant, uint32_t size, double seconds) {
        return BenchmarkResult{variant, size, {5, seconds, seconds / 2, seconds * 2}, true};
    };
    const Variant cub{"sum", "CUB", Role::Baseline};
    const Variant openmp{"sum", "OpenMP", Role::HostBaseline};
    const Variant stride{"sum", "grid-stride"};
    return {{Backend::Cuda, "=GPU", 10},
            {Backend::Cpu, "CPU (2 threads)", 2},
            {row(cub, 1024, 1), row(openmp, 1024, 1), row({"sum", "tree"}, 1024, 0.5),
             row(stride, 1024, 1), row(cub, 1 << 28, 3), row(openmp, 1 << 28, 64),
             row(stride, 1 << 28, 4),
             row({"sum", "grid-stride", Role::Ours, Sweep::Grid, {40, 64}}, 1 << 28, 2)}};
}

TEST(ReductionsReport, ComparesTheDefaultGridAtTheLargestSize) {
    const std::string table = reductions_table(example());
    EXPECT_TRUE(
        table.ends_with("Our best sum of 2^28 floats, grid-stride, reads 0.3 GB/s: 75.0% of CUB's "
                        "speed on =GPU.\n"));
    EXPECT_NE(table.find("OpenMP on CPU (2 threads)"), std::string::npos);

    const auto report = nlohmann::json::parse(reductions_json(example(), "rekindle reductions"));
    EXPECT_EQ(report["best_sum"]["share_of_baseline"], 0.75);
    EXPECT_EQ(report["measurements"].size(), 8);
    EXPECT_EQ(report["measurements"][1]["backend"], "cpu");
}

TEST(ReductionsReport, WritesARowForEachMeasurement) {
    const std::string csv = reductions_csv(example());
    EXPECT_TRUE(csv.starts_with("algorithm,variant,backend,device,sweep,size,blocks,threads,"));
    EXPECT_TRUE(csv.ends_with(
        "sum,grid-stride,cuda,'=GPU,grid,268435456,40,64,5,2,1,4,134217728,1.5,true\n"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 9);
}

TEST(ReductionsReport, PlotsEachSweep) {
    const std::vector<NamedPlot> plots = reductions_plots(example());
    ASSERT_EQ(plots.size(), 2);
    EXPECT_EQ(plots[0].name, "sum");
    EXPECT_EQ(plots[0].plot.series.back().name, "OpenMP on CPU (2 threads)");
    EXPECT_EQ(plots[1].name, "sum-grid");
    const plot::Point point = plots[1].plot.series.at(0).points.at(0);
    EXPECT_EQ(point.x, 4);
    EXPECT_DOUBLE_EQ(point.y, 0.134217728);
}

}  // namespace
}  // namespace rekindle
