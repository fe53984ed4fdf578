// Histograms: how often each key occurs.
#pragma once

#include <array>
#include <memory>

#include "device/buffer.h"
#include "parallel/baseline.h"
#include "parallel/methods.h"

namespace rekindle {

/// All are exact, so they give the same counts.
enum class HistogramMethod : uint8_t {
    GlobalAtomics,  ///< an atomic for each key, so it is slow where many keys are equal
    LocalBins,      ///< each block counts in shared memory, and then adds its bins to the result
    Sort,           ///< sorts the keys and measures each run, so no two threads contend
};

inline constexpr std::array<MethodName<HistogramMethod>, 3> histogram_methods{{
    {HistogramMethod::GlobalAtomics, "global-atomics"},
    {HistogramMethod::LocalBins, "local-bins"},
    {HistogramMethod::Sort, "sort"},
}};

/// As many as leave room in shared memory for a full set of resident blocks.
inline constexpr uint32_t max_histogram_bins = 4096;

/// Counts up to `capacity` keys at a time.
class Histogram {
public:
    /// Throws `OptionError` unless there are 1 to `max_histogram_bins` bins.
    Histogram(Device& device, uint32_t capacity, uint32_t bins, HistogramMethod method);

    /// Sets `counts[b]`, for each bin b, to how many of `keys[0..size)` equal b. Larger keys are
    /// not counted. Both arrays are device memory. There is no host wait.
    void count(const uint32_t* keys, uint32_t size, uint32_t* counts);

private:
    Device* device_;
    uint32_t capacity_;
    uint32_t bins_;
    HistogramMethod method_;
    std::unique_ptr<Baseline> sorter_;
    Buffer<uint32_t> clamped_;
    Buffer<uint32_t> sorted_;
};

}  // namespace rekindle
