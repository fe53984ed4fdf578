// A pane of glass: two smooth interfaces so close that light passes through it unbent.
#pragma once

#include "transport/material/contract.h"

namespace rekindle {

/// The head's parameter is its transmittance.
struct ThinDielectric {
    using Description = ThinDielectricMaterial;
    static constexpr Features needs = feature::glossy;

    static MaterialEntry build(const Description& pane, RecordBuilder& /*builder*/) {
        MaterialEntry entry(pane.specular_transmittance, material_flag::faces_viewer);
        entry.set_gloss(pane.specular_reflectance, uniform(pane.eta), {});
        return entry;
    }

    /// If one face reflects r, the two together reflect r + (1 − r)²(r + r³ + …).
    RK_INLINE static float reflectance(float one_face) {
        return divide(2 * one_face, 1 + one_face);
    }
};

}  // namespace rekindle
