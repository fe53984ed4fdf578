// The algorithms as a platform's own library gives them: CUB on a GPU, OpenMP on the CPU. Our
// variants are measured against these, and the renderer uses them where they are faster.
#pragma once

#include <memory>
#include <string_view>

#include "device/device.h"
#include "parallel/compaction.h"
#include "parallel/operations.h"

namespace rekindle {

/// All pointers are the device's memory, and outputs are overwritten. A call allocates scratch
/// memory only if it is the largest of its kind so far, and otherwise does not make the host wait.
/// The device counts and profiles it as one launch, though CUB may start several kernels.
class Baseline {
public:
    Baseline() = default;
    Baseline(const Baseline&) = delete;
    Baseline& operator=(const Baseline&) = delete;
    virtual ~Baseline() = default;

    /// "CUB" or "OpenMP".
    virtual std::string_view name() const = 0;

    virtual void reduce(op::Sum, const float* values, uint32_t size, float* result) = 0;
    virtual void reduce(op::Min, const float* values, uint32_t size, float* result) = 0;
    virtual void reduce(op::Max, const float* values, uint32_t size, float* result) = 0;
    virtual void reduce(op::Count, const uint32_t* values, uint32_t size, uint64_t* result) = 0;
    virtual void reduce(op::IntegerSum, const uint32_t* values, uint32_t size,
                        uint64_t* result) = 0;

    virtual void exclusive_scan(const uint32_t* values, uint32_t size, uint32_t* sums) = 0;

    /// `compaction.max_size` must not be zero.
    virtual void compact(const Compaction& compaction) = 0;
    /// Allocates now what `compact` needs for `capacity` indices.
    virtual void reserve_compaction(uint32_t capacity) = 0;

    /// As `Histogram::count`, for fewer than 2^31 keys.
    virtual void histogram(const uint32_t* keys, uint32_t size, uint32_t bins,
                           uint32_t* counts) = 0;

    /// Sorts keys of at most `bits` bits into another array.
    virtual void sort(const uint32_t* keys, uint32_t size, int bits, uint32_t* sorted) = 0;
};

/// The device must outlive it.
std::unique_ptr<Baseline> open_baseline(Device& device);

/// What each back end provides.
std::unique_ptr<Baseline> open_openmp_baseline(Device& device);
std::unique_ptr<Baseline> open_cub_baseline(Device& device);

}  // namespace rekindle
