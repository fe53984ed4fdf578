#include "parallel/benchmark/bench.h"

#include <cstring>

namespace rekindle::benchmark {
namespace {

constexpr size_t most_repeats = 21;
constexpr size_t least_repeats = 5;
constexpr double enough_seconds = 0.02;

/// A variant is not tried at larger sizes once it is both this slow and this far behind.
constexpr double slow_seconds = 0.003;
constexpr double slow_share = 0.1;

Timing time_runs(Device& device, const std::function<void()>& run) {
    // The first run loads code, allocates scratch memory and fills the caches.
    device.time(run);
    std::vector<double> seconds;
    double total = 0;
    while (seconds.size() < (total < enough_seconds ? most_repeats : least_repeats)) {
        seconds.push_back(device.time(run));
        total += seconds.back();
    }
    return summarize_times(seconds);
}

}  // namespace

Bench::Bench(Device& device, const BenchmarkOptions& options)
    : device_(&device), max_size_(options.max_size), results_{device.info(), device.info(), {}} {
    libraries_.push_back({Role::Baseline, open_baseline(device)});
    if (device.info().backend == Backend::Cpu) return;
    host_ = open_device("cpu", options.host_threads);
    results_.host = host_->info();
    libraries_.push_back({Role::HostBaseline, open_baseline(*host_)});
}

std::vector<uint32_t> Bench::sizes_to(uint32_t last) {
    std::vector<uint32_t> sizes;
    for (uint32_t size = 1024; size < last; size *= 4) sizes.push_back(size);
    sizes.push_back(last);
    return sizes;
}

void Bench::measure(const Variant& variant, uint32_t size, const std::function<void()>& run,
                    const std::function<bool()>& is_correct) {
    if (is_slow(variant)) return;
    const Timing timing = time_runs(device_of(variant), run);
    results_.measurements.push_back({variant, size, timing, is_correct()});
    const double share = results_.share_of_baseline(results_.measurements.back()).value_or(1);
    // Every variant reaches the size at which the renderer would use it.
    if (variant.role == Role::Ours && size >= pool_like_size && timing.median > slow_seconds &&
        share < slow_share) {
        slow_.push_back(variant);
    }
}

bool Bench::holds(Device& device, const void* memory, std::span<const std::byte> expected) {
    std::vector<std::byte> chunk(std::min<size_t>(expected.size(), 1 << 24));
    for (size_t done = 0; done < expected.size(); done += chunk.size()) {
        const size_t bytes = std::min(chunk.size(), expected.size() - done);
        device.download(chunk.data(), static_cast<const std::byte*>(memory) + done, bytes);
        if (std::memcmp(chunk.data(), &expected[done], bytes) != 0) return false;
    }
    return true;
}

}  // namespace rekindle::benchmark
