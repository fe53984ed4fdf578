// Mean and variance in one pass.
#pragma once

#include "device/buffer.h"

namespace rekindle {

/// A set's size, its mean, and the sum of its squared distances from that mean. Unlike a sum of
/// squares, that last keeps its precision when the mean is far larger than the spread.
struct Moments {
    double count;
    double mean;
    double squares;

    /// The unbiased estimate, or zero for fewer than two items.
    RK_INLINE double variance() const { return count > 1 ? squares / (count - 1) : 0; }
};

/// Merges moments by warp shuffles. It uses no atomics, and its grid depends on the size alone, so
/// every run on every device gives the same bits.
class MomentReducer {
public:
    explicit MomentReducer(Device& device);

    /// Sets `*result` to the moments of `values[0..size)`. Both are device memory. It is two
    /// launches, with no host wait.
    void reduce(const float* values, uint32_t size, Moments* result);

private:
    Device* device_;
    Buffer<Moments> of_block_;
};

}  // namespace rekindle
