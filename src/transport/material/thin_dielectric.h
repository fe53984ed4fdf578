// A pane of glass: two smooth interfaces so close that light passes through it unbent.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/fresnel.h"

namespace rekindle {

/// The head's parameter is its transmittance.
struct ThinDielectric {
    using Description = ThinDielectricMaterial;
    static constexpr Features needs = feature::glossy;

    static MaterialEntry build(const Description& pane, RecordBuilder& builder) {
        MaterialEntry entry(pane.specular_transmittance, material_flag::faces_viewer);
        entry.set_gloss(pane.specular_reflectance, uniform(pane.eta), {});
        if (builder.has_media()) {  // or a medium behind one would get no direct light
            entry.needs_layers(material_flag::clear_pane);
            entry.features |= feature::clear_surfaces;
        }
        return entry;
    }

    /// If one face reflects r, the two together reflect r + (1 − r)²(r + r³ + …).
    RK_INLINE static float reflectance(float one_face) {
        return divide(2 * one_face, 1 + one_face);
    }

    template <Features F>
    RK_INLINE static Rgb transmittance(const Leaf<F>& leaf) {
        const Fresnel face = fresnel_dielectric(leaf.frame.viewer().z, leaf.record->gloss.eta.x);
        return leaf.colour * (1 - reflectance(face.reflectance));
    }
};

}  // namespace rekindle
