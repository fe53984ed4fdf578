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
/// `Slabs` for a CPU. It prepares the three axes in one vector, and gives the distances of all
/// eight slots in one.
class VectorSlabs {
public:
    RK_INLINE VectorSlabs(const BvhNode& node, Vec3 origin, Vec3 inverse_direction) : node_(node) {
        const __m256 inverse = in_both_halves(inverse_direction);
        const __m256 offset = in_both_halves(node.origin) - in_both_halves(origin);
        const __m256 apart = size_of(offset);
        const __m256 slack = (spread<0>(apart) + spread<1>(apart) + spread<2>(apart)) * 0x1p-20F;
        const __m128i cell = _mm_setr_epi8(0, 1, 2, 3, -1, -1, 0, 1, 4, 5, 6, 7, -1, -1, -1, -1);
        step_ = pick_bytes(&node.cell_xy, _mm256_set_m128i(cell, cell)) * inverse;
        const __m256 start = _mm256_fnmadd_ps(step_, _mm256_set1_ps(plane_bias), offset * inverse);
        near_start_ = _mm256_fnmadd_ps(size_of(inverse), slack, start);
        far_start_ = _mm256_fmadd_ps(size_of(inverse), slack, start);
        backwards_ = _mm256_movemask_ps(inverse);
    }

    template <int Axis>
    RK_INLINE __m256 to_near() const {
        return distance<Axis>(backwards_, near_start_);
    }
    template <int Axis>
    RK_INLINE __m256 to_far() const {
        return distance<Axis>(~backwards_, far_start_);
    }

private:
    RK_INLINE static __m256 in_both_halves(Vec3 v) {
        const __m128 xy = _mm_castsi128_ps(_mm_loadu_si64(&v));
        const __m128 half = _mm_insert_ps(xy, _mm_set_ss(v.z), 0x20);
        return _mm256_set_m128(half, half);
    }
    RK_INLINE static __m256 size_of(__m256 v) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), v); }
    template <int Axis>
    RK_INLINE static __m256 spread(__m256 v) {
        return _mm256_castsi256_ps(_mm256_shuffle_epi32(_mm256_castps_si256(v), 0x55 * Axis));
    }
    /// Each byte of `places` names one of the eight bytes, or is negative for a zero.
    RK_INLINE static __m256 pick_bytes(const void* bytes, __m256i places) {
        const __m256i copies = _mm256_broadcastq_epi64(_mm_loadu_si64(bytes));
        return _mm256_castsi256_ps(_mm256_shuffle_epi8(copies, places));
    }

    /// To the high planes if `high` has the axis's bit, and else to the low ones. Choosing by their
    /// address spares two blends, which are slow on Intel's cores.
    template <int Axis>
    RK_INLINE __m256 distance(uint32_t high, __m256 start) const {
        const char* planes = reinterpret_cast<const char*>(&node_) + offsetof(BvhNode, low) +
                             Axis * sizeof node_.low[0] +
                             (high & 1 << Axis) * (sizeof node_.low >> Axis);
        const __m256i second_bytes =
            _mm256_slli_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), 8) |
            _mm256_set1_epi32(~0xff00);
        const __m256 biased =
            _mm256_or_ps(pick_bytes(planes, second_bytes), _mm256_set1_ps(plane_bias));
        return _mm256_fmadd_ps(biased, spread<Axis>(step_), spread<Axis>(start));
    }

    const BvhNode& node_;
    __m256 step_, near_start_, far_start_;
    uint32_t backwards_;  ///< a bit for each axis
};

/// `test_children_scalar`, with all eight slots in one vector.
RK_INLINE uint32_t test_children(const BvhNode& node, Vec3 origin, Vec3 inverse, float t_max) {
    const VectorSlabs slabs(node, origin, inverse);
    const __m256 entry = _mm256_max_ps(_mm256_max_ps(slabs.to_near<0>(), slabs.to_near<1>()),
                                       _mm256_max_ps(slabs.to_near<2>(), _mm256_setzero_ps()));
    const __m256 exit = _mm256_min_ps(_mm256_min_ps(slabs.to_far<0>(), slabs.to_far<1>()),
                                      _mm256_min_ps(slabs.to_far<2>(), _mm256_set1_ps(t_max)));
    return ~uint32_t(_mm256_movemask_ps(exit - entry)) & 0xff;
}
#else
RK_INLINE uint32_t test_children(const BvhNode& node, Vec3 origin, Vec3 inverse, float t_max) {
    return test_children_scalar(node, origin, inverse, t_max);
}
#endif

}  // namespace rekindle
