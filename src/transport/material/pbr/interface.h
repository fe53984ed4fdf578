// The facets of glTF's base: a mix of metal and dielectric that reflects, and on a solid refracts.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/pbr/facets.h"

namespace rekindle {

/// Its weights already allow for the layers above, and for scattering between facets.
template <Features F>
struct FacetLobe {
    PbrFacets facets;
    float eta;
    Rgb head_on;          ///< the reflectance
    Rgb metal_rise;       ///< what Schlick's weight adds to that
    Rgb dielectric_rise;  ///< what `fresnel_rise` adds
    Rgb tint;             ///< of refracted light; black unless it bounds a solid
    float passed_head_on, passed_grazing;

    RK_INLINE bool refracts() const { return has_any(F, feature::pbr_layers) && !is_black(tint); }

    RK_INLINE BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        const bool crosses = light.z < 0;
        if (crosses && !refracts()) return {};
        const Vec3 half = facet_along(crosses ? fma(light, eta, viewer) : viewer + light);
        const Vec3 facet = half.z < 0 ? -half : half;
        const float cos_viewer = dot(viewer, facet);
        const float cos_light = dot(light, facet);
        if (!(cos_viewer > 0) || (crosses && !(cos_light < 0))) return {};

        const Split split = split_at(cos_viewer);
        const float pdf = facets.mirror_pdf(viewer, facet);
        const float unmasked = facets.unmasked(viewer, light);
        if (!crosses) return {split.reflected * (pdf * unmasked), pdf * split.chance};
        // As glTF specifies, radiance is not scaled by 1/η². For a closed solid that cancels on the
        // way out, and one with holes or overlaps would gain and lose light by it.
        const float passed = divide(4 * pdf * cos_viewer * -cos_light * square(eta),
                                    max(square(fma(eta, cos_light, cos_viewer)), 1e-15F));
        return {split.refracted * (passed * unmasked), (1 - split.chance) * passed};
    }

    /// A direction, or zero if the facet sends the ray to the wrong side.
    RK_INLINE Vec3 sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        const Vec3 facet = facets.sample(viewer, u);
        if (refracts()) {
            const Split split = split_at(dot(viewer, facet));
            if (u_lobe >= split.chance) {
                const Vec3 light = refract(viewer, facet, eta, split.fresnel);
                return light.z < 0 ? light : Vec3{};
            }
        }
        const Vec3 light = reflect(viewer, facet);
        return light.z > 0 ? light : Vec3{};
    }

private:
    /// What one facet does with the viewer's ray.
    struct Split {
        Rgb reflected, refracted;
        float chance;  ///< that `sample` takes the reflection
        Fresnel fresnel;
    };

    RK_INLINE Split split_at(float cosine) const {
        const Fresnel fresnel = fresnel_dielectric(cosine, eta);
        const float rise = fresnel_rise(fresnel, eta);
        const Rgb reflected = max(
            fma(dielectric_rise, rise, fma(metal_rise, schlick_weight(cosine), head_on)), splat(0));
        if (!refracts() || fresnel.eta_cos_refracted == 0) return {reflected, {}, 1, fresnel};
        const Rgb refracted = tint * max(lerp(passed_head_on, passed_grazing, rise), 0.0F);
        const float total = sum(reflected) + sum(refracted);
        return {reflected, refracted, total > 1e-30F ? min(divide(sum(reflected), total), 1.0F) : 1,
                fresnel};
    }
};

}  // namespace rekindle
