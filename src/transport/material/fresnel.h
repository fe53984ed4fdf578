// How much unpolarized light a smooth interface reflects. Each formula is brought over one
// denominator, because an IEEE division takes the GPU many instructions.
#pragma once

#include "core/vector.h"

namespace rekindle {

struct Fresnel {
    float reflectance;
    float eta_cos_refracted;  ///< η times the refracted ray's cosine; zero if all is reflected
};

/// `eta` is the index of refraction behind the interface over that in front, and `cosine` ≥ 0.
RK_INLINE Fresnel fresnel_dielectric(float cosine, float eta) {
    const float g = safe_sqrt(fma(cosine, cosine, fma(eta, eta, -1.0F)));
    const float scaled = eta * eta * cosine;
    // The amplitudes are (cosine − g)/(cosine + g) and (scaled − g)/(scaled + g).
    const float perpendicular = (cosine - g) * (scaled + g);
    const float parallel = (scaled - g) * (cosine + g);
    const float denominator = square((cosine + g) * (scaled + g));
    if (!(g > 0 && denominator >= smallest_normal)) return {1, 0};
    return {divide(fma(perpendicular, perpendicular, parallel * parallel), 2 * denominator), g};
}

/// For the complex index of refraction η + ik.
RK_INLINE float fresnel_conductor(float cosine, float eta, float k) {
    const float cos2 = cosine * cosine;
    const float sin2 = 1 - cos2;
    // With a + ib = √((η + ik)² − sin²), `norm` is a² + b² and `mixed` is 2a·cosine.
    const float real = fma(eta, eta, -fma(k, k, sin2));
    const float norm = sqrt(fma(real, real, square(2 * eta * k)));
    const float mixed = cosine * safe_sqrt(2 * (norm + real));
    const float perpendicular = norm + cos2;
    const float parallel = fma(norm, cos2, sin2 * sin2);
    const float denominator = (perpendicular + mixed) * fma(mixed, sin2, parallel);
    if (!(denominator >= smallest_normal)) return 1;
    return divide(max(perpendicular - mixed, 0.0F) * parallel, denominator);
}

RK_INLINE Rgb fresnel_conductor(float cosine, Rgb eta, Rgb k) {
    return {fresnel_conductor(cosine, eta.x, k.x), fresnel_conductor(cosine, eta.y, k.y),
            fresnel_conductor(cosine, eta.z, k.z)};
}

/// In Schlick's approximation, the way from what is reflected head on to what is at a graze.
RK_INLINE float schlick_weight(float cosine) {
    const float x = clamp(1 - cosine, 0.0F, 1.0F);
    return square(square(x)) * x;
}

/// The mirror image of `viewer` in a facet with the unit normal `facet`.
RK_INLINE Vec3 reflect(Vec3 viewer, Vec3 facet) {
    return fma(facet, 2 * dot(viewer, facet), -viewer);
}

/// Where `viewer` goes on behind the facet. `fresnel` is for this facet and this `eta`.
RK_INLINE Vec3 refract(Vec3 viewer, Vec3 facet, float eta, Fresnel fresnel) {
    return fma(facet, dot(viewer, facet) - fresnel.eta_cos_refracted, -viewer) / eta;
}

}  // namespace rekindle
