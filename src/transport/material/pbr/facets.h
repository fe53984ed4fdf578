// GGX facets as glTF has them: α is the square of the roughness, and Smith's masking allows for the
// facets' height.
#pragma once

#include "transport/material/fresnel.h"
#include "transport/material/microfacet.h"

namespace rekindle {

/// Even a mirror is this rough, so that it shows the highlight of a point light.
inline constexpr float least_pbr_alpha = 1e-3F;

struct PbrFacets : Microfacets<feature::none> {
    /// Anisotropy roughens them along x.
    RK_INLINE static PbrFacets of(float roughness, float anisotropy = 0) {
        const float alpha = max(square(roughness), least_pbr_alpha);
        return {{lerp(alpha, 1.0F, square(anisotropy)), alpha, false}};
    }

    /// Of the facets that the viewer sees, the share that `light` reaches from above.
    RK_INLINE float unmasked(Vec3 viewer, Vec3 light) const {
        const float seen = viewer.z * visibility(viewer);
        const float lit = abs(light.z) * visibility(light);
        return divide(lit, max(fma(seen, 1 - lit, lit), 1e-30F));
    }

    /// The density of the directions into which `sample`'s facets mirror the viewer.
    RK_INLINE float mirror_pdf(Vec3 viewer, Vec3 facet) const {
        return 0.25F * density(facet) * visibility(viewer);
    }
};

RK_INLINE float head_on_reflectance(float eta) { return square(divide(eta - 1, eta + 1)); }

/// Where an exact reflectance lies on its way from that head on, at 0, to that at a graze, at 1.
RK_INLINE float fresnel_rise(Fresnel fresnel, float eta) {
    // 1 − head_on_reflectance is 4η/(η + 1)².
    return clamp(1 - divide((1 - fresnel.reflectance) * square(eta + 1), 4 * eta), 0.0F, 1.0F);
}

/// The unit vector along `v`, or z if it has no direction.
RK_INLINE Vec3 facet_along(Vec3 v) { return dot(v, v) > 1e-30F ? normalize(v) : Vec3{0, 0, 1}; }

}  // namespace rekindle
