#pragma once

#include "core/math.h"

namespace rekindle {

/// The arguments of `Compactor::compact`, as every variant takes them.
struct Compaction {
    const uint32_t* indices_in;
    const uint32_t* flags;
    const uint32_t* size_in;
    uint32_t max_size;
    uint32_t* indices_out;
    uint32_t* size_out;

    /// Whether the index at this position stays. Nothing past the end is read.
    RK_INLINE bool keeps(uint32_t position) const {
        return position < min(*size_in, max_size) && flags[indices_in[position]] != 0;
    }
};

}  // namespace rekindle
