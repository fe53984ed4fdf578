// Relaxed atomics on a device's memory.
#pragma once

#include "core/portable.h"

namespace rekindle {

/// Returns the value before the addition.
RK_INLINE uint32_t atomic_add(uint32_t* address, uint32_t value) {
#ifdef __CUDA_ARCH__
    return atomicAdd(address, value);
#else
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
#endif
}

RK_INLINE uint64_t atomic_add(uint64_t* address, uint64_t value) {
#ifdef __CUDA_ARCH__
    return atomicAdd(reinterpret_cast<unsigned long long*>(address), value);
#else
    return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
#endif
}

}  // namespace rekindle
