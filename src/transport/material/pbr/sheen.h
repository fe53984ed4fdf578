// `KHR_materials_sheen`: fibres that stand on a cloth and catch grazing light (Conty Estevez and
// Kulla 2017).
#pragma once

#include "transport/material/pbr/facets.h"

namespace rekindle {

class Fibres {
public:
    Fibres() = default;

    /// Below a roughness of 0.1 the lobe is a line along the horizon, which no table resolves.
    RK_INLINE explicit Fibres(float roughness) : alpha_(square(clamp(roughness, 0.1F, 1.0F))) {}

    /// For white fibres, times the light's cosine. Both directions are above the surface.
    RK_INLINE float evaluate(Vec3 viewer, Vec3 light) const {
        const Vec3 fibre = facet_along(viewer + light);
        const float sine2 = fma(fibre.x, fibre.x, fibre.y * fibre.y);
        const float sharpness = reciprocal(alpha_);
        const float density = (2 + sharpness) * (inv_pi / 2) * power(sine2, sharpness / 2);
        const float cosine = max(viewer.z, least_cosine);
        return divide(density, 4 * cosine * (1 + hidden(cosine) + hidden(light.z)));
    }

private:
    static constexpr float least_cosine = 1e-3F;

    RK_INLINE static float power(float base, float exponent) {
        return exp(exponent * log(max(base, 1e-30F)));
    }

    /// The authors' fit to the logarithm of Smith's Λ, for cosines up to ½.
    RK_INLINE float fit(float cosine) const {
        const float t = square(1 - alpha_);
        const float bend = lerp(3.82987F, 3.32435F, t) * power(cosine, lerp(0.19823F, 0.16801F, t));
        return divide(lerp(21.5473F, 25.3245F, t), 1 + bend) +
               fma(lerp(-1.97760F, -1.27393F, t), cosine, lerp(-4.32054F, -4.85967F, t));
    }

    /// Smith's Λ.
    RK_INLINE float hidden(float cosine) const {
        const float folded = fit(min(cosine, 1 - cosine));
        return exp(cosine < 0.5F ? folded : fma(2.0F, fit(0.5F), -folded));
    }

    float alpha_;
};

}  // namespace rekindle
