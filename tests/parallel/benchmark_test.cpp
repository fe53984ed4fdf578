#include <map>

#include "parallel/benchmark/bench.h"
#include "support/devices.h"

namespace rekindle::test {
namespace {

class Benchmarks : public DeviceTest {};
RK_ON_EACH_DEVICE(Benchmarks);

TEST_P(Benchmarks, TimeAndCheckEveryVariant) {
    // Thousands of tiny launches would crawl if several threads met on a busy machine.
    const auto one_thread = open_device(GetParam(), 1);
    const Benchmark results = run_benchmark(*one_thread, {.max_size = 1000, .host_threads = 1});
    std::map<std::string, size_t> variants;
    for (const auto& [variant, size, timing, correct] : results.measurements) {
        EXPECT_TRUE(correct) << variant.algorithm << " by " << variant.name;
        EXPECT_EQ(size, 1000);
        EXPECT_GE(timing.repeats, 5);
        if (variant.role == Role::Ours && variant.sweep == Sweep::Size)
            ++variants[variant.algorithm];
    }
    const std::map<std::string, size_t> expected{
        {"sum", 4},     {"count", 5}, {"integer-sum", 5}, {"min", 5},           {"max", 5},
        {"moments", 1}, {"scan", 2},  {"compact", 2},     {"active-blocks", 1}, {"histogram", 3}};
    EXPECT_EQ(variants, expected);
    EXPECT_NE(results.fastest("sum", Role::Baseline, 1000), nullptr);
}

TEST_P(Benchmarks, NoticeAVariantThatDoesNothing) {
    benchmark::Bench bench(device(), {});
    const std::vector<uint32_t> zeros(100);
    bench.measure({"zero", "right"}, 100, std::span(zeros),
                  [&](uint32_t* output) { device().fill(output, 0, 400); });
    bench.measure({"zero", "idle"}, 100, std::span(zeros), [](uint32_t* /*output*/) {});
    EXPECT_TRUE(bench.results().measurements.at(0).correct);
    EXPECT_FALSE(bench.results().measurements.at(1).correct);
}

TEST(Timing, GivesTheMedianAndTheQuartiles) {
    const Timing timing = summarize_times({9, 1, 100, 3, 5, 7});
    EXPECT_EQ(timing.lower_quartile, 3.5);
    EXPECT_EQ(timing.median, 6);
    EXPECT_EQ(timing.upper_quartile, 8.5);
}

}  // namespace
}  // namespace rekindle::test
