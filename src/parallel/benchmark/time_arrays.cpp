// The algorithms that give an array.
#include <numeric>

#include "parallel/active_blocks.h"
#include "parallel/benchmark/bench.h"
#include "parallel/compact.h"
#include "parallel/histogram.h"
#include "parallel/scan.h"

namespace rekindle::benchmark {

using Words = std::span<const uint32_t>;

void time_scan(Bench& bench) {
    Device& device = bench.device();
    const Input<uint32_t> input(device, bench.modest_size(), random_word);
    const Words values = input.first(bench.modest_size());
    std::vector<uint32_t> all_sums(values.size());
    std::exclusive_scan(values.begin(), values.end(), all_sums.begin(), 0U);

    for (const uint32_t size : Bench::sizes_to(bench.modest_size())) {
        const Words expected(all_sums.data(), size);
        bench.measure_baselines("scan", size, expected,
                                [&](Baseline& baseline, Device& its_device, uint32_t* sums) {
                                    baseline.exclusive_scan(input.on(its_device), size, sums);
                                });
        for (const auto& [method, name] : scan_methods) {
            Scanner scanner(device, size, method);
            bench.measure({"scan", std::string(name)}, size, expected, [&](uint32_t* sums) {
                scanner.scan(ScanKind::Exclusive, input.on(device), size, sums);
            });
        }
    }
}

void time_compaction(Bench& bench) {
    Device& device = bench.device();
    // As in a renderer's first step: every path is listed, and a random half of them live on.
    const Input<uint32_t> indices(device, bench.modest_size(), [](uint32_t i) { return i; });
    const Input<uint32_t> flags(device, bench.modest_size(),
                                [](uint32_t i) { return random_word(i) % 2; });
    for (const uint32_t size : Bench::sizes_to(bench.modest_size())) {
        const Input<uint32_t> size_in(device, 1, [=](uint32_t) { return size; });
        std::vector<uint32_t> expected;  // the survivors, and then their number
        std::ranges::copy_if(indices.first(size), std::back_inserter(expected),
                             [&](uint32_t i) { return flags.first(size)[i] != 0; });
        const auto kept = uint32_t(expected.size());
        expected.push_back(kept);

        bench.measure_baselines(
            "compact", size, Words(expected), [&](Baseline& baseline, Device& on, uint32_t* out) {
                baseline.compact(
                    {indices.on(on), flags.on(on), size_in.on(on), size, out, out + kept});
            });
        for (const auto& [method, name] : compact_methods) {
            if (method == CompactMethod::Baseline) continue;
            Compactor compactor(device, size, method);
            bench.measure({"compact", std::string(name)}, size, Words(expected),
                          [&](uint32_t* out) {
                              compactor.compact(indices.on(device), flags.on(device),
                                                size_in.on(device), size, out, out + kept);
                          });
        }
    }
}

void time_active_blocks(Bench& bench) {
    constexpr uint32_t block_size = 256;
    Device& device = bench.device();
    // So few flags are set that about half the blocks are active.
    const Input<uint32_t> flags(device, bench.modest_size(),
                                [](uint32_t i) { return random_word(i) % 370 == 0 ? 1 : 0; });
    for (const uint32_t size : Bench::sizes_to(bench.modest_size())) {
        ActiveBlocks blocks(device, size, block_size);
        uint32_t count = 0;
        const auto is_correct = [&] {
            std::vector<uint32_t> expected;
            for (uint32_t i = 0; i < size; ++i) {
                if (flags.first(size)[i] != 0) expected.push_back(i / block_size);
            }
            expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
            std::vector<uint32_t> listed = blocks.list().download(count);
            std::ranges::sort(listed);
            return listed == expected;
        };
        bench.measure(
            {"active-blocks", "atomic"}, size, [&] { count = blocks.find(flags.on(device), size); },
            is_correct);
    }
}

void time_histogram(Bench& bench) {
    constexpr uint32_t bins = 256;
    Device& device = bench.device();
    const Input<uint32_t> keys(device, bench.modest_size(),
                               [](uint32_t i) { return random_word(i) % bins; });
    for (const uint32_t size : Bench::sizes_to(bench.modest_size())) {
        std::vector<uint32_t> expected(bins);
        for (const uint32_t key : keys.first(size)) ++expected[key];
        bench.measure_baselines("histogram", size, Words(expected),
                                [&](Baseline& baseline, Device& its_device, uint32_t* counts) {
                                    baseline.histogram(keys.on(its_device), size, bins, counts);
                                });
        for (const auto& [method, name] : histogram_methods) {
            Histogram histogram(device, size, bins, method);
            bench.measure(
                {"histogram", std::string(name)}, size, Words(expected),
                [&](uint32_t* counts) { histogram.count(keys.on(device), size, counts); });
        }
    }
}

}  // namespace rekindle::benchmark
