// Plastic and varnish: a clear coat, smooth or rough, over a diffuse base.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/fresnel.h"

namespace rekindle {

/// The head's parameter is the reflectance of its base.
struct Plastic {
    using Description = PlasticMaterial;
    static constexpr Features needs = feature::glossy;

    static MaterialEntry build(const Description& plastic, RecordBuilder& builder) {
        MaterialEntry entry = builder.reflector(plastic.diffuse_reflectance);
        entry.set_gloss(plastic.specular_reflectance, uniform(plastic.eta), plastic.roughness);
        const Coat coat = builder.coat(plastic.eta, plastic.roughness);
        // Light bounces between base and coat. Only a nonlinear plastic tints it at each bounce.
        const float escape = 1 / square(plastic.eta);
        entry.record.coat =
            plastic.nonlinear
                ? CoatRecord{escape, coat.internal_reflectance, coat.table, 0}
                : CoatRecord{escape / (1 - coat.internal_reflectance), 0, coat.table, 0};
        return entry;
    }

    /// The coat, as light on its way to or from the base meets it.
    struct Window {
        bool rough;
        float eta;
        const float* table;  ///< a rough coat's transmittance, by the cosine

        RK_INLINE float transmittance(float cosine) const {
            if (!rough) return 1 - fresnel_dielectric(cosine, eta).reflectance;
            const float position = clamp(cosine, 0.0F, below_one) * (coat_table_size - 1);
            const int index = min(int(position), coat_table_size - 2);
            return lerp(table[index], table[index + 1], position - float(index));
        }
    };

    /// The base's colour, with all folded in that does not depend on the light. `entering` is the
    /// coat's transmittance towards the viewer.
    RK_INLINE static Rgb seen_through_coat(Rgb base, CoatRecord coat, float entering) {
        if (coat.feedback != 0) base = base / fma(base, -coat.feedback, splat(1));
        return base * (coat.escape * entering);
    }

    /// Coat and base share the samples by how much each reflects.
    RK_INLINE static float coat_chance(Rgb specular, Rgb seen_base, float entering) {
        const float coat_albedo = (1 - entering) * sum(specular);
        return clamp(divide(coat_albedo, coat_albedo + sum(seen_base)), 0.0F, 1.0F);
    }

    /// Adds the base's lobe to the coat's, for a light at a positive cosine.
    RK_INLINE static BsdfValue add_base(BsdfValue coat_lobe, Rgb seen_base, float base_chance,
                                        Window window, float cosine) {
        const float cosine_pdf = cosine * inv_pi;
        return {fma(seen_base, cosine_pdf * window.transmittance(cosine), coat_lobe.value),
                fma(base_chance, cosine_pdf, coat_lobe.pdf)};
    }
};

}  // namespace rekindle
