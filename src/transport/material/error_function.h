// The error function and its inverse, which sampling the Beckmann distribution needs.
#pragma once

#include "core/math.h"

namespace rekindle {

inline constexpr float inv_sqrt_pi = 0.564189583547756286948F;

/// The largest magnitude that `inverse_erf` takes.
inline constexpr float max_erf = below_one;

/// The absolute error is under 1e-6 (Abramowitz and Stegun, 7.1.26).
RK_INLINE float erf(float x) {
    const float t = reciprocal(fma(abs(x), 0.3275911F, 1.0F));
    const float series =
        t * polynomial(t, 0.254829592F, -0.284496736F, 1.421413741F, -1.453152027F, 1.061405429F);
    return copysign(fma(-series, exp(-x * x), 1.0F), x);
}

/// The relative error is under 2e-5. Over y, it is a smooth function of w = −ln(1 − y²), and this
/// is a least-squares fit to that for w from 0 to 16.
RK_INLINE float inverse_erf(float y) {
    const float t = fma(log((1 - y) * (1 + y)), -0.125F, -1.0F);
    return y * polynomial(t, 2.6614431F, 1.4110757F, -0.32360199F, 0.12194897F, -0.036739012F,
                          0.0036948419F, 0.042787881F, -0.088766793F, 0.038304631F, 0.028841777F,
                          -0.019174101F);
}

}  // namespace rekindle
