// What the parts of the benchmark share: inputs, timing and checks.
#pragma once

#include <algorithm>
#include <span>

#include "device/buffer.h"
#include "parallel/baseline.h"
#include "parallel/benchmark/benchmark.h"

namespace rekindle::benchmark {

/// Word `index` of a fixed random sequence (SplitMix64's).
inline uint32_t random_word(uint64_t index) {
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    return uint32_t((bits ^ bits >> 27) * 0x94d049bb133111ebU >> 32);
}

/// The same array on the host and on the device.
template <class T>
class Input {
public:
    /// Item i is `make(i)`. A GPU that has no room says so before the host's work is done.
    template <class Make>
    Input(Device& device, uint32_t size, Make make)
        : gpu_(device, device.info().backend == Backend::Cpu ? 0 : size, "a benchmark's input"),
          host_(std::make_unique_for_overwrite<T[]>(size)) {
#pragma omp parallel for
        for (uint32_t i = 0; i < size; ++i) host_[i] = make(i);
        gpu_.upload(first(gpu_.size()));
    }

    std::span<const T> first(size_t size) const { return {host_.get(), size}; }
    const T* on(const Device& device) const {
        return device.info().backend == Backend::Cpu ? host_.get() : gpu_.data();
    }

private:
    Buffer<T> gpu_;
    std::unique_ptr<T[]> host_;
};

class Bench {
public:
    Bench(Device& device, const BenchmarkOptions& options);

    Device& device() const { return *device_; }
    const Benchmark& results() const { return results_; }

    /// Sum and count go this far.
    uint32_t max_size() const { return max_size_; }
    /// The others stop here, far past any cache, since making and checking more takes seconds.
    uint32_t modest_size() const { return std::min(max_size_, 1U << 26); }
    /// 2^10, 2^12 and so on, and then `last`.
    static std::vector<uint32_t> sizes_to(uint32_t last);

    /// Times `run`, and then asks whether its result `is_correct`. It skips a variant that has
    /// already proved slow at a smaller size.
    void measure(const Variant& variant, uint32_t size, const std::function<void()>& run,
                 const std::function<bool()>& is_correct);

    /// For a `run(output)` that must fill an array with what is `expected`.
    template <class T, class Run>
    void measure(const Variant& variant, uint32_t size, std::span<const T> expected, Run run) {
        if (is_slow(variant)) return;
        Device& device = device_of(variant);
        const Buffer<T> output(device, expected.size(), "a benchmark's output");
        device.fill(output.data(), 0xa5, expected.size_bytes());  // not an earlier right answer
        measure(
            variant, size, [&] { run(output.data()); },
            [&] { return holds(device, output.data(), std::as_bytes(expected)); });
    }

    /// The same for `run(baseline, its device, output)`, on the device and on the host.
    template <class T, class Run>
    void measure_baselines(const std::string& algorithm, uint32_t size, std::span<const T> expected,
                           Run run) {
        for (const Library& library : libraries_) {
            const Variant variant{algorithm, std::string(library.baseline->name()), library.role};
            measure(variant, size, expected,
                    [&](T* output) { run(*library.baseline, device_of(variant), output); });
        }
    }

private:
    struct Library {
        Role role;
        std::unique_ptr<Baseline> baseline;
    };

    Device* device_;
    std::unique_ptr<Device> host_;
    std::vector<Library> libraries_;
    uint32_t max_size_;
    Benchmark results_;
    std::vector<Variant> slow_;

    Device& device_of(const Variant& variant) const {
        return variant.role == Role::HostBaseline ? *host_ : *device_;
    }
    bool is_slow(const Variant& variant) const { return std::ranges::count(slow_, variant) > 0; }
    static bool holds(Device& device, const void* memory, std::span<const std::byte> expected);
};

// The parts. At each size the baselines go first, since they say what is slow.
void time_sum(Bench& bench);
void time_count(Bench& bench);
void time_integer_sum(Bench& bench);
void time_extremes(Bench& bench);
void time_moments(Bench& bench);
void time_scan(Bench& bench);
void time_compaction(Bench& bench);
void time_active_blocks(Bench& bench);
void time_histogram(Bench& bench);

}  // namespace rekindle::benchmark
