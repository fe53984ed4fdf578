// The few operations that the CPU and the GPU spell differently. Both spellings give the same bits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __CUDACC__
#define RK_INLINE __host__ __device__ __forceinline__
#elif defined(__OPTIMIZE__) && !defined(REKINDLE_SANITIZE)
#define RK_INLINE [[gnu::always_inline]] inline
#else
#define RK_INLINE inline  // forcing it takes most of such a build's time
#endif

/// For a long function with several callers. A GPU inlines it, since a call there spills registers.
/// A CPU calls it: that costs little, and each copy would take seconds to compile.
#ifdef __CUDACC__
#define RK_CALL_ON_CPU RK_INLINE
#else
#define RK_CALL_ON_CPU [[gnu::noinline]] inline
#endif

#ifdef __CUDA_ARCH__
#define RK_UNROLL _Pragma("unroll")
#define RK_NO_UNROLL _Pragma("unroll 1")
#else
#define RK_UNROLL
#define RK_NO_UNROLL
#endif

/// For a loop of a few turns. A GPU needs short code, and a CPU's vectors need it straight.
#ifdef __CUDACC__
#define RK_UNROLL_ON_CPU RK_NO_UNROLL
#else
#define RK_UNROLL_ON_CPU _Pragma("GCC unroll 4")
#endif

namespace rekindle {

using std::int32_t, std::int64_t, std::size_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

/// 1 or 0, where a CPU's compiler must put a truth from several branches into a vector. It cannot
/// do that with a `bool`.
using Flag = uint32_t;

/// `?:` would take the address of a struct, which keeps it out of registers and vectors.
template <class T>
RK_INLINE T select(bool first, T a, T b) {
    if (first) return a;
    return b;
}

RK_INLINE uint32_t float_bits(float value) {
#ifdef __CUDA_ARCH__
    return __float_as_uint(value);
#else
    return std::bit_cast<uint32_t>(value);
#endif
}

RK_INLINE float float_from_bits(uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __uint_as_float(bits);
#else
    return std::bit_cast<float>(bits);
#endif
}

RK_INLINE int popcount(uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __popc(bits);
#else
    return std::popcount(bits);
#endif
}

/// The position of the highest set bit. `bits` must not be zero.
RK_INLINE int highest_bit(uint32_t bits) {
#ifdef __CUDA_ARCH__
    int position;
    asm("bfind.u32 %0, %1;" : "=r"(position) : "r"(bits));
    return position;
#else
    return 31 - __builtin_clz(bits);
#endif
}

RK_INLINE uint32_t reverse_bits(uint32_t bits) {
#ifdef __CUDA_ARCH__
    return __brev(bits);
#else
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0fU);
    bits = (bits & 0x33333333U) << 2 | (bits >> 2 & 0x33333333U);
    return (bits & 0x55555555U) << 1 | (bits >> 1 & 0x55555555U);
#endif
}

/// The upper half of the 128-bit product.
RK_INLINE uint64_t multiply_high(uint64_t a, uint64_t b) {
#ifdef __CUDA_ARCH__
    return __umul64hi(a, b);
#else
    return uint64_t(__uint128_t(a) * b >> 64);
#endif
}

/// Stops a GPU's compiler from holding the variable in registers across the next barrier.
template <class T>
RK_INLINE void keep_in_memory([[maybe_unused]] T& variable) {
#ifdef __CUDA_ARCH__
    asm volatile("" : : "l"(&variable) : "memory");
#endif
}

/// Reads a record that no running kernel writes. The GPU fetches a copy, 16 bytes at a time, and
/// the CPU gives a reference.
template <class T>
RK_INLINE decltype(auto) load_record(const T* address) {
    static_assert(alignof(T) % 16 == 0);
#ifdef __CUDA_ARCH__
    uint4 words[sizeof(T) / 16];
    RK_UNROLL
    for (size_t i = 0; i < sizeof(T) / 16; ++i) {
        words[i] = __ldg(reinterpret_cast<const uint4*>(address) + i);
    }
    T record;
    memcpy(&record, words, sizeof(T));
    return T(record);
#else
    return *address;
#endif
}

}  // namespace rekindle
