#include "parallel/benchmark/benchmark.h"

#include <fmt/core.h>

#include <array>

#include "parallel/benchmark/bench.h"
#include "rekindle/error.h"

namespace rekindle {

Timing summarize_times(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    const auto quantile = [&](double share) {
        const double place = share * double(seconds.size() - 1);
        return std::lerp(seconds[size_t(place)], seconds[size_t(std::ceil(place))],
                         place - std::floor(place));
    };
    return {seconds.size(), quantile(0.5), quantile(0.25), quantile(0.75)};
}

const BenchmarkResult* Benchmark::fastest(std::string_view algorithm, Role role,
                                          uint32_t size) const {
    const BenchmarkResult* best = nullptr;
    for (const BenchmarkResult& measurement : measurements) {
        const Variant& variant = measurement.variant;
        const bool wanted = variant.algorithm == algorithm && variant.role == role &&
                            variant.sweep == Sweep::Size && measurement.size == size;
        if (wanted && (best == nullptr || measurement.timing.median < best->timing.median)) {
            best = &measurement;
        }
    }
    return best;
}

std::optional<double> Benchmark::share_of_baseline(const BenchmarkResult& measurement) const {
    const BenchmarkResult* baseline =
        fastest(measurement.variant.algorithm, Role::Baseline, measurement.size);
    if (baseline == nullptr) return {};
    return baseline->timing.median / measurement.timing.median;
}

Benchmark run_benchmark(Device& device, const BenchmarkOptions& options) {
    if (options.max_size == 0 || options.max_size > max_benchmark_size) {
        throw OptionError(
            fmt::format("cannot time {} items: use 1 to {}", options.max_size, max_benchmark_size));
    }
    using namespace benchmark;
    constexpr std::array parts{time_sum,        time_count,         time_integer_sum,
                               time_extremes,   time_moments,       time_scan,
                               time_compaction, time_active_blocks, time_histogram};
    Bench bench(device, options);
    for (size_t i = 0; i < parts.size(); ++i) {
        options.progress(double(i) / parts.size());
        parts[i](bench);
    }
    return bench.results();
}

}  // namespace rekindle
