// Glass and water, smooth or rough: an interface that bends the light that it does not reflect.
#pragma once

#include "transport/material/contract.h"

namespace rekindle {

/// The head's parameter is its transmittance.
struct Dielectric {
    using Description = DielectricMaterial;
    static constexpr Features needs = feature::glossy;

    static MaterialEntry build(const Description& glass, RecordBuilder& /*builder*/) {
        MaterialEntry entry(glass.specular_transmittance,
                            material_flag::faces_viewer | material_flag::has_inside);
        // Between equal indices no facet bends or reflects a ray, so the one lobe is a delta.
        entry.set_gloss(glass.specular_reflectance, uniform(glass.eta),
                        glass.eta == 1 ? std::nullopt : glass.roughness);
        return entry;
    }

    /// The facets that refract one direction into another (Walter et al. 2007).
    struct Crossing {
        float density;     ///< of those that the viewer sees, times the share that they transmit
        float unmasked;    ///< the share of those that the light reaches
        float cos_viewer;  ///< to the facets' normal
        float cos_light;   ///< likewise, so negative
    };

    /// The lobe that passes through a rough surface.
    RK_INLINE static BsdfValue refraction(Rgb transmittance, float eta, Crossing at) {
        // The η² of the change from facets to directions cancels the 1/η² of radiance.
        const float refracted = divide(at.density * at.cos_viewer * -at.cos_light,
                                       square(fma(eta, at.cos_light, at.cos_viewer)));
        return {transmittance * (refracted * at.unmasked), refracted * square(eta)};
    }
};

}  // namespace rekindle
