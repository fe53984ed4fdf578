#include "report/reductions_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rekindle/version.h"
#include "report/csv.h"
#include "report/report.h"

namespace rekindle {
namespace {

constexpr std::array sweep_names{"size", "threads", "grid"};

const char* backend_name(const DeviceInfo& device) {
    return device.backend == Backend::Cuda ? "cuda" : "cpu";
}

/// The last of the variant's measurements that is no larger than `size`.
const BenchmarkResult& largest(const Benchmark& benchmark, const Variant& variant,
                               uint32_t size = max_benchmark_size) {
    return *std::find_if(
        benchmark.measurements.rbegin(), benchmark.measurements.rend(),
        [&](const BenchmarkResult& m) { return m.variant == variant && m.size <= size; });
}

std::vector<Variant> variants_by_size(const Benchmark& benchmark) {
    std::vector<Variant> variants;
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        const Variant& variant = measurement.variant;
        if (variant.sweep == Sweep::Size && std::ranges::count(variants, variant) == 0) {
            variants.push_back(variant);
        }
    }
    return variants;
}

struct BestSum {
    const BenchmarkResult* baseline;
    const BenchmarkResult* ours;
};

/// At the largest size that one of ours reached. It is the default grid, not the best of a sweep.
BestSum best_sum(const Benchmark& benchmark) {
    uint32_t size = 0;
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        const Variant& variant = measurement.variant;
        if (variant.algorithm == "sum" && variant.role == Role::Ours &&
            variant.sweep == Sweep::Size) {
            size = std::max(size, measurement.size);
        }
    }
    return {benchmark.fastest("sum", Role::Baseline, size),
            benchmark.fastest("sum", Role::Ours, size)};
}

std::string table_line(const std::array<std::string, 8>& cells) {
    return fmt::format("{:<14}{:<28}{:>11}{:>11}{:>12}{:>8}{:>11}{:>12}\n", cells[0], cells[1],
                       cells[2], cells[3], cells[4], cells[5], cells[6], cells[7]);
}

Json record(const Benchmark& benchmark, const BenchmarkResult& measurement) {
    const Variant& variant = measurement.variant;
    const auto chosen = [](uint32_t number) { return number > 0 ? Json(number) : Json(); };
    const std::optional<double> share = benchmark.share_of_baseline(measurement);
    return {
        {"algorithm", variant.algorithm},
        {"variant", variant.name},
        {"backend", backend_name(benchmark.device_of(variant))},
        {"device", benchmark.device_of(variant).name},
        {"sweep", sweep_names.at(size_t(variant.sweep))},
        {"size", measurement.size},
        {"blocks", chosen(variant.grid.blocks)},
        {"threads", chosen(variant.grid.threads)},
        {"repeats", measurement.timing.repeats},
        {"median_seconds", measurement.timing.median},
        {"lower_quartile_seconds", measurement.timing.lower_quartile},
        {"upper_quartile_seconds", measurement.timing.upper_quartile},
        {"items_per_second", measurement.items_per_second()},
        {"share_of_baseline", share ? Json(*share) : Json()},
        {"correct", measurement.correct},
    };
}

CsvField csv_field(const Json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_integer()) return value.get<uint64_t>();
    if (value.is_number()) return value.get<double>();
    return value.is_null() ? "" : value.dump();
}

}  // namespace

std::string variant_label(const Benchmark& benchmark, const Variant& variant) {
    return variant.name + (variant.role == Role::HostBaseline ? " on " + benchmark.host.name : "");
}

std::string size_label(uint32_t size) {
    return size >= 1024 && std::has_single_bit(size) ? fmt::format("2^{}", highest_bit(size))
                                                     : std::to_string(size);
}

std::string reductions_finding(const Benchmark& benchmark) {
    const auto [baseline, ours] = best_sum(benchmark);
    return fmt::format(
        "Our best sum of {} floats, {}, reads {:.1f} GB/s: {:.1f}% of {}'s speed on {}.",
        size_label(ours->size), ours->variant.name, ours->items_per_second() * sizeof(float) / 1e9,
        100 * benchmark.share_of_baseline(*ours).value(), baseline->variant.name,
        benchmark.device.name);
}

std::string reductions_table(const Benchmark& benchmark) {
    const BenchmarkResult& baseline = *best_sum(benchmark).baseline;
    const uint32_t common_size = largest(benchmark, baseline.variant, pool_like_size).size;
    std::string table =
        fmt::format("Times on {}: medians, and half the distance between the quartiles.\n\n",
                    benchmark.device.name);
    table += table_line({"algorithm", "variant", "µs at " + size_label(common_size), "last size",
                         "µs there", "spread", "G items/s", "of " + baseline.variant.name});
    for (const Variant& variant : variants_by_size(benchmark)) {
        const BenchmarkResult& last = largest(benchmark, variant);
        const Timing& timing = last.timing;
        const std::optional<double> share = benchmark.share_of_baseline(last);
        table += table_line(
            {variant.algorithm, variant_label(benchmark, variant),
             fmt::format("{:.1f}", 1e6 * largest(benchmark, variant, common_size).timing.median),
             size_label(last.size), fmt::format("{:.1f}", 1e6 * timing.median),
             fmt::format("±{:.1f}%",
                         50 * (timing.upper_quartile - timing.lower_quartile) / timing.median),
             fmt::format("{:.2f}", last.items_per_second() / 1e9),
             share ? fmt::format("{:.1f}%", 100 * *share) : "-"});
    }
    return table + "\n" + reductions_finding(benchmark) + "\n";
}

std::string reductions_csv(const Benchmark& benchmark) {
    std::string text;
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        std::vector<CsvField> keys;
        std::vector<CsvField> values;
        const Json fields = record(benchmark, measurement);
        for (const auto& field : fields.items()) {
            keys.emplace_back(field.key());
            values.push_back(csv_field(field.value()));
        }
        if (text.empty()) text = csv_row(keys);
        text += csv_row(values);
    }
    return text;
}

std::string reductions_json(const Benchmark& benchmark, const std::string& command) {
    Json report{
        {"schema", 1},
        {"version", version()},
        {"build", build_description()},
        {"command", command},
        {"device",
         {{"backend", backend_name(benchmark.device)},
          {"name", benchmark.device.name},
          {"processors", benchmark.device.processors}}},
        {"best_sum", record(benchmark, *best_sum(benchmark).ours)},
    };
    for (const BenchmarkResult& measurement : benchmark.measurements) {
        report["measurements"].push_back(record(benchmark, measurement));
    }
    return to_text(report);
}

}  // namespace rekindle
