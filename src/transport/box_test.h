// Tests a ray against the eight boxes of a node. This is the renderer's innermost loop, so each
// processor has its own spelling of it. All of them return the same mask.
#pragma once

#include "transport/bvh.h"

#if defined(__AVX2__) && !defined(__CUDACC__)
#include <immintrin.h>
#endif

namespace rekindle {

/// 1/direction, kept finite so that the box test never meets a NaN.
RK_INLINE Vec3 finite_inverse(Vec3 direction) {
    const auto inverse = [](float d) { return reciprocal(abs(d) > 0x1p-60F ? d : 0x1p-60F); };
    return {inverse(direction.x), inverse(direction.y), inverse(direction.z)};
}

/// A byte placed in the mantissa of this number adds its own value to it. That turns a plane into
/// a float without a conversion instruction, which a GPU runs at a quarter of the rate.
inline constexpr float plane_bias = 32768;

#ifdef __CUDACC__
/// As a literal it would take the instruction's one immediate, which the selector needs.
static __constant__ float plane_bias_in_register = plane_bias;
#endif

RK_INLINE float biased_plane(uint32_t planes, int byte) {
#ifdef __CUDA_ARCH__
    return float_from_bits(
        __byte_perm(planes, float_bits(plane_bias_in_register), 0x7404 | byte << 4));
#else
    return plane_bias + float(planes >> 8 * byte & 0xff);
#endif
}

/// One axis of a node as a ray sees it: it crosses plane q at t = (plane_bias + q)·step + start.
struct Slabs {
    uint32_t near[2], far[2];
    float step, near_start, far_start;

    RK_INLINE Slabs(const BvhNode& node, int axis, float offset, float inverse, float slack) {
        const bool backwards = inverse < 0;
        for (int half = 0; half < 2; ++half) {
            near[half] = backwards ? node.high[axis][half] : node.low[axis][half];
            far[half] = backwards ? node.low[axis][half] : node.high[axis][half];
        }
        step = node.cell()[axis] * inverse;
        const float start = fma(step, -plane_bias, offset * inverse);

        near_start = fma(abs(inverse), -slack, start);
        far_start = fma(abs(inverse), slack, start);
    }

    /// Distances as integers. Those that are not negative keep their order, and a GPU takes the
    /// minimum of three integers in one instruction.
    RK_INLINE int32_t entry(int slot) const { return distance(near, slot, near_start); }
    RK_INLINE int32_t exit(int slot) const { return distance(far, slot, far_start); }

private:
    RK_INLINE int32_t distance(const uint32_t* planes, int slot, float start) const {
        return int32_t(float_bits(fma(biased_plane(planes[slot / 4], slot % 4), step, start)));
    }
};

/// How far a box must grow to cover the rounding of a node's offset from the ray's origin.
RK_INLINE float box_slack(Vec3 offset) { return sum(abs(offset)) * 0x1p-20F; }

/// The slots whose boxes the ray may cross before `t_max`, empty slots perhaps among them.
RK_INLINE uint32_t test_children_scalar(const BvhNode& node, Vec3 origin, Vec3 inverse,
                                        float t_max) {
    const Vec3 offset = node.origin - origin;
    const float slack = box_slack(offset);
    const Slabs x(node, 0, offset.x, inverse.x, slack);
    const Slabs y(node, 1, offset.y, inverse.y, slack);
    const Slabs z(node, 2, offset.z, inverse.z, slack);
    const auto limit = int32_t(float_bits(t_max));
    uint32_t misses = 0;
    RK_UNROLL
    for (int slot = 7; slot >= 0; --slot) {
#ifdef __CUDA_ARCH__
        const int32_t entry = __vimax3_s32_relu(x.entry(slot), y.entry(slot), z.entry(slot));
        const int32_t exit = min(__vimin3_s32(x.exit(slot), y.exit(slot), z.exit(slot)), limit);
#else
        const int32_t entry = max(max(x.entry(slot), y.entry(slot)), max(z.entry(slot), 0));
        const int32_t exit = min(min(x.exit(slot), y.exit(slot)), min(z.exit(slot), limit));
#endif
        const uint32_t gap = float_bits(float_from_bits(exit) - float_from_bits(entry));
#ifdef __CUDA_ARCH__
        misses = __funnelshift_l(gap, misses, 1);
#else
        misses = misses << 1 | gap >> 31;
#endif
    }
    return ~misses & 0xff;
}

#if defined(__AVX2__) && !defined(__CUDACC__)
/// The same, with all eight slots in one vector.
RK_INLINE uint32_t test_children(const BvhNode& node, Vec3 origin, Vec3 inverse, float t_max) {
    const Vec3 offset = node.origin - origin;
    const __m256 slack = _mm256_set1_ps(box_slack(offset));
    const __m256 bias = _mm256_set1_ps(plane_bias);
    const auto biased = [&](const uint32_t* planes) {
        return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadu_si64(planes))) + bias;
    };
    __m256 entry = _mm256_setzero_ps();
    __m256 exit = _mm256_set1_ps(t_max);
    const auto clip = [&](int axis) {
        const __m256 sign = _mm256_set1_ps(inverse[axis]);
        const __m256 low = biased(node.low[axis]);
        const __m256 high = biased(node.high[axis]);
        const __m256 step = _mm256_set1_ps(node.cell()[axis]) * sign;
        const __m256 start = _mm256_fnmadd_ps(step, bias, _mm256_set1_ps(offset[axis]) * sign);
        const __m256 size = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), sign);
        entry = _mm256_max_ps(entry, _mm256_fmadd_ps(_mm256_blendv_ps(low, high, sign), step,
                                                     _mm256_fnmadd_ps(size, slack, start)));
        exit = _mm256_min_ps(exit, _mm256_fmadd_ps(_mm256_blendv_ps(high, low, sign), step,
                                                   _mm256_fmadd_ps(size, slack, start)));
    };
    clip(0);
    clip(1);
    clip(2);
    return ~uint32_t(_mm256_movemask_ps(exit - entry)) & 0xff;
}
#else
RK_INLINE uint32_t test_children(const BvhNode& node, Vec3 origin, Vec3 inverse, float t_max) {
    return test_children_scalar(node, origin, inverse, t_max);
}
#endif

}  // namespace rekindle
