// How the warps of a block pass work to each other without a barrier. The giver writes the data,
// calls `release`, and then stores a flag in shared memory. A taker that has read that flag with
// `acquire` sees the data. On the CPU a block is one warp, so there is nothing to order.
#pragma once

#include "core/portable.h"

namespace rekindle {

RK_INLINE void release() {
#ifdef __CUDA_ARCH__
    asm volatile("fence.acq_rel.cta;" : : : "memory");
#endif
}

/// `store_flag` and `acquire` take a word of shared memory.
RK_INLINE void store_flag(uint32_t& flag, uint32_t value) {
    *static_cast<volatile uint32_t*>(&flag) = value;
}

RK_INLINE uint32_t acquire(const uint32_t& flag) {
#ifdef __CUDA_ARCH__
    uint32_t value;
    asm volatile("ld.acquire.cta.shared.u32 %0, [%1];"
                 : "=r"(value)
                 : "r"(uint32_t(__cvta_generic_to_shared(&flag)))
                 : "memory");
    return value;
#else
    return flag;
#endif
}

}  // namespace rekindle
