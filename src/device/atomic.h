// Relaxed atomics on a device's memory.
#pragma once

#include "core/portable.h"

namespace rekindle {

// clang-tidy does not see that the compiler's atomics write.
// NOLINTBEGIN(readability-non-const-parameter)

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

/// The same for global memory, with no result. In a kernel that has a fence, a GPU would fetch the
/// result of an `atomic_add` even if nothing uses it.
RK_INLINE void accumulate(uint64_t* address, uint64_t value) {
#ifdef __CUDA_ARCH__
    asm volatile("red.global.add.u64 [%0], %1;"
                 :
                 : "l"(__cvta_generic_to_global(address)), "l"(value));
#else
    atomic_add(address, value);
#endif
}

/// Writes `value` only if `expected` is there. Returns what was there.
RK_INLINE uint64_t atomic_compare_and_swap(uint64_t* address, uint64_t expected, uint64_t value) {
#ifdef __CUDA_ARCH__
    return atomicCAS(reinterpret_cast<unsigned long long*>(address), expected, value);
#else
    return __sync_val_compare_and_swap(address, expected, value);
#endif
}

#ifndef __CUDA_ARCH__
namespace cpu {

/// Replaces the float at `address` by `update` of it, in one step.
template <class Update>
void atomic_update(float* address, Update update) {
    float seen = 0;
    __atomic_load(address, &seen, __ATOMIC_RELAXED);
    while (true) {
        constexpr int order = __ATOMIC_RELAXED;
        float next = update(seen);
        if (float_bits(next) == float_bits(seen)) return;
        if (__atomic_compare_exchange(address, &seen, &next, true, order, order)) return;
    }
}

}  // namespace cpu
#endif

/// The rounding depends on the order of the additions, and the GPU takes denormals as zero. So
/// nothing that must be reproducible may use this.
RK_INLINE void atomic_add(float* address, float value) {
#ifdef __CUDA_ARCH__
    atomicAdd(address, value);
#else
    cpu::atomic_update(address, [=](float seen) { return seen + value; });
#endif
}

/// Neither float may be NaN. Of 0 and -0, either may stay.
RK_INLINE void atomic_min(float* address, float value) {
#ifdef __CUDA_ARCH__
    // Positive floats are ordered like signed integers, negative ones unlike unsigned integers.
    if (__float_as_int(value) >= 0) {
        atomicMin(reinterpret_cast<int*>(address), __float_as_int(value));
    } else {
        atomicMax(reinterpret_cast<unsigned*>(address), __float_as_uint(value));
    }
#else
    cpu::atomic_update(address, [=](float seen) { return value < seen ? value : seen; });
#endif
}

RK_INLINE void atomic_max(float* address, float value) {
#ifdef __CUDA_ARCH__
    if (__float_as_int(value) >= 0) {
        atomicMax(reinterpret_cast<int*>(address), __float_as_int(value));
    } else {
        atomicMin(reinterpret_cast<unsigned*>(address), __float_as_uint(value));
    }
#else
    cpu::atomic_update(address, [=](float seen) { return value > seen ? value : seen; });
#endif
}

// NOLINTEND(readability-non-const-parameter)

}  // namespace rekindle
