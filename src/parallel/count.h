#pragma once

#include "parallel/reduce.h"

namespace rekindle {

/// Adds to `*count` how many of `flags[0..size)` are not zero. Both are device memory. Every
/// method is exact, and is one launch with no allocation and no host wait.
inline void count_nonzero(Device& device, ReduceMethod method, const uint32_t* flags, uint32_t size,
                          uint64_t* count) {
    reduce<op::Count>(device, method, flags, size, count);
}

}  // namespace rekindle
