// Metal, smooth or rough: an interface over a body that absorbs all that enters it.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/fresnel.h"

namespace rekindle {

/// The head's parameter is its specular reflectance, and the gloss's colour is its k.
struct Conductor {
    using Description = ConductorMaterial;
    static constexpr Features needs = feature::glossy;

    static MaterialEntry build(const Description& metal, RecordBuilder& builder) {
        MaterialEntry entry = builder.reflector(metal.specular_reflectance);
        entry.set_gloss(metal.k, metal.eta, metal.roughness);
        return entry;
    }

    /// What a facet reflects of light that meets it at this cosine.
    RK_INLINE static Rgb reflectance(Rgb specular, float cosine, Rgb eta, Rgb k) {
        return specular * fresnel_conductor(cosine, eta, k);
    }

    /// The colour that it shows its viewer.
    template <Features F>
    RK_INLINE static Rgb albedo(const TexturesView& textures, const Leaf<F>& leaf,
                                TexturePoint point) {
        const GlossRecord gloss = gloss_at(textures, leaf, point);
        return reflectance(leaf.colour, abs(leaf.frame.viewer().z), gloss.eta, gloss.colour);
    }
};

}  // namespace rekindle
