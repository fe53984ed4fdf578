// Division and square root for path code, with the same bits on the CPU and the GPU.
//
// For `/` and `sqrtf`, nvcc emits a few instructions, a branch, and a call that serves rare
// operands. Those branches cost the path kernels up to a fifth of their speed. The functions here
// take the hardware's estimate and one Newton step, which rounds correctly, and never branch.
#pragma once

#include <cmath>

#include "core/portable.h"

namespace rekindle {

inline constexpr float smallest_normal = 0x1p-126F;

/// The CPU's form of `reciprocal`, which defines it.
RK_INLINE float reciprocal_by_division(float x) {
    const uint32_t size = float_bits(x) & 0x7fffffffU;
    if (size - 0x00800000U <= 0x7e000000U || size > 0x7f800000U) [[likely]]
        return 1 / x;
    return float_from_bits((float_bits(x) ^ size) | (size < 0x00800000U ? 0x7f800000U : 0));
}

/// 1/x as IEEE 754 rounds it, except that a denormal x or result counts as zero.
RK_INLINE float reciprocal(float x) {
#ifdef __CUDA_ARCH__
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
    const float error = __fmaf_rn(-x, estimate, 1);
    float refined;
    asm("fma.rn.ftz.f32 %0, %1, %2, %1;" : "=f"(refined) : "f"(estimate), "f"(error));
    return isnan(refined) ? estimate : refined;  // zero and infinity need no refining
#else
    return reciprocal_by_division(x);
#endif
}

/// a/b to within 1.5 ulp, so x/x may fall just short of 1. A denormal b counts as zero.
RK_INLINE float divide(float a, float b) { return a * reciprocal(b); }

/// As IEEE 754 rounds it.
RK_INLINE float sqrt(float x) {
#ifdef __CUDA_ARCH__
    const bool tiny = x < 0x1p-64F;  // then the residual would underflow
    const float scaled = tiny ? x * 0x1p64F : x;
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(scaled));
    const float estimate = scaled * inverse;
    const float root = __fmaf_rn(__fmaf_rn(-estimate, estimate, scaled), 0.5F * inverse, estimate);
    const bool own_root = x == 0 || x > 0x1.fffffep127F;
    return own_root ? x : (tiny ? root * 0x1p-32F : root);
#else
    return ::sqrtf(x);
#endif
}

}  // namespace rekindle
