// Scalar functions for path code. They use only operations that IEEE 754 defines exactly, so the
// CPU and the GPU agree to the bit. Path code must not call either math library, and
// divides with `divide` and `reciprocal`.
#pragma once

#include <cmath>
#include <limits>

#include "core/division.h"

namespace rekindle {

inline constexpr float pi = 3.14159265358979323846F;
inline constexpr float inv_pi = 0.31830988618379067154F;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float below_one = 0x1.fffffep-1F;

/// Unlike the hardware's minimum and maximum, these treat NaN and -0 alike everywhere: they return
/// `b` unless the comparison holds. So put the value that may be NaN first.
template <class T>
RK_INLINE T min(T a, T b) {
    return a < b ? a : b;
}

template <class T>
RK_INLINE T max(T a, T b) {
    return a > b ? a : b;
}

/// NaN becomes `low`, so the result is safe to convert to an integer.
template <class T>
RK_INLINE T clamp(T value, T low, T high) {
    return min(max(value, low), high);
}

RK_INLINE float fma(float a, float b, float c) { return ::fmaf(a, b, c); }
RK_INLINE float abs(float x) { return ::fabsf(x); }
RK_INLINE float floor(float x) { return ::floorf(x); }
RK_INLINE float copysign(float magnitude, float sign) { return ::copysignf(magnitude, sign); }
RK_INLINE float safe_sqrt(float x) { return sqrt(max(x, 0.0F)); }
RK_INLINE float square(float x) { return x * x; }
RK_INLINE float lerp(float a, float b, float t) { return fma(t, b - a, a); }
RK_INLINE bool is_finite(float x) { return abs(x) < infinity; }

/// a·b − c·d to within 1.5 ulp (Kahan), so its sign is exact.
RK_INLINE float difference_of_products(float a, float b, float c, float d) {
    const float cd = c * d;
    return fma(a, b, -cd) + fma(-c, d, cd);
}

/// Horner's rule. The coefficients start at the constant term.
template <class... Rest>
RK_INLINE float polynomial(float x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return first;
    } else {
        return fma(polynomial(x, rest...), x, first);
    }
}

struct SinCos {
    float sin, cos;
};

/// Sine and cosine of 2π·turns, for |turns| < 2^20. The absolute error is under 2e-7.
RK_INLINE SinCos sincos_turns(float turns) {
    const float quarters = floor(fma(turns, 4.0F, 0.5F));
    const float x = fma(turns, 4.0F, -quarters) * (pi / 2);  // within ±π/4
    const float x2 = x * x;
    const float s = x * polynomial(x2, 1.0F, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
    const float c = polynomial(x2, 1.0F, -0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320);
    const int quadrant = int(quarters);
    const SinCos turned = (quadrant & 1) != 0 ? SinCos{c, -s} : SinCos{s, c};
    return (quadrant & 2) != 0 ? SinCos{-turned.sin, -turned.cos} : turned;
}

/// The natural logarithm of a positive, normal number. The relative error is under 4e-7.
RK_INLINE float log(float x) {
    // x = m·2^e with m in [√½, √2), and ln m = 2 artanh((m − 1)/(m + 1)).
    const int32_t e = int32_t(float_bits(x) - 0x3f3504f3U) >> 23;
    const float m = float_from_bits(float_bits(x) - (uint32_t(e) << 23));
    const float s = divide(m - 1, m + 1);
    const float series = polynomial(s * s, 2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9);
    return fma(float(e), 0.693147181F, s * series);
}

/// e^x, with a relative error under 3e-7. It is zero below −87 and for NaN, and stops at e^88.
RK_INLINE float exp(float x) {
    if (!(x > -87.0F)) return 0;
    x = min(x, 88.0F);
    const float n = floor(fma(x, 1.44269504F, 0.5F));
    const float r = fma(n, 1.90465430e-9F, fma(n, -0.693147182F, x));  // ln 2 in two parts
    const float series =
        polynomial(r, 1.0F, 1.0F, 0.5F, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
    return series * float_from_bits(uint32_t(int(n) + 127) << 23);
}

/// The angle of (x, y) in [−π, π], with an absolute error under 5e-7. The origin gives zero.
RK_INLINE float atan2(float y, float x) {
    const float low = min(abs(x), abs(y));
    const float high = max(abs(x), abs(y));
    if (!(high >= smallest_normal)) return 0;
    const bool past_eighth = low > 0.414213562F * high;  // then measure from π/4
    const float t = divide(past_eighth ? low - high : low, past_eighth ? low + high : high);
    float angle = t * polynomial(t * t, 1.0F, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11,
                                 1.0F / 13, -1.0F / 15);
    if (past_eighth) angle += pi / 4;
    if (abs(y) > abs(x)) angle = pi / 2 - angle;
    if (x < 0) angle = pi - angle;
    return copysign(angle, y);
}

RK_INLINE float acos(float x) { return atan2(safe_sqrt((1 - x) * (1 + x)), x); }

}  // namespace rekindle
