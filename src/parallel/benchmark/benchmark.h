// Times every variant in parallel/ on random data. docs/reductions.md gives the method.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "device/block.h"
#include "device/device.h"
#include "rekindle/measure.h"

namespace rekindle {

/// What a measurement varies.
enum class Sweep : uint8_t {
    Size,     ///< the number of items, with the default grid
    Threads,  ///< the threads in a block
    Grid,     ///< both blocks and threads, which only the grid-stride reduction leaves free
};

enum class Role : uint8_t {
    Ours,
    Baseline,      ///< the device's own library
    HostBaseline,  ///< OpenMP, when the device is a GPU
    Copy,          ///< a plain copy of the input, which shows the memory's speed
};

struct Variant {
    std::string algorithm;
    std::string name;
    Role role = Role::Ours;
    Sweep sweep = Sweep::Size;
    Grid grid{0, 0};  ///< zero where the variant chooses

    bool operator==(const Variant&) const = default;
};

struct Timing {
    size_t repeats = 0;
    double median = 0, lower_quartile = 0, upper_quartile = 0;  ///< in seconds
};

/// Summarizes at least one time.
Timing summarize_times(std::vector<double> seconds);

struct BenchmarkResult {
    Variant variant;
    uint32_t size = 0;
    Timing timing;
    bool correct = false;  ///< whether the result was a serial loop's

    double items_per_second() const { return size / timing.median; }
};

struct Benchmark {
    DeviceInfo device;
    DeviceInfo host;
    std::vector<BenchmarkResult> measurements;  ///< each variant's are in order of size

    const DeviceInfo& device_of(const Variant& variant) const {
        return variant.role == Role::HostBaseline ? host : device;
    }

    /// The fastest with this role in the sweep over sizes, or null.
    const BenchmarkResult* fastest(std::string_view algorithm, Role role, uint32_t size) const;

    /// Its speed over the baseline's at the same size, if the algorithm has one.
    std::optional<double> share_of_baseline(const BenchmarkResult& measurement) const;
};

/// About as many items as the renderer has paths in flight.
inline constexpr uint32_t pool_like_size = 1U << 20;

struct BenchmarkOptions {
    uint32_t max_size = 1U << 22;
    int host_threads = 0;  ///< for OpenMP beside a GPU; zero means all cores
    std::function<void(double)> progress = [](double /*share_done*/) {};
};

Benchmark run_benchmark(Device& device, const BenchmarkOptions& options);

}  // namespace rekindle
