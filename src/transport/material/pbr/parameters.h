// The parameters of glTF's material at one point, with their textures applied.
#pragma once

#include "transport/material/leaf.h"

namespace rekindle {

/// A share, from a parameter that stands for a number. A grey gives exactly its value.
RK_INLINE float share_of(Rgb value) {
    return clamp(value.x == value.y && value.y == value.z ? value.x : luminance(value), 0.0F, 1.0F);
}

RK_INLINE Rgb saturate(Rgb colour) { return min(max(colour, splat(0)), splat(1)); }

template <Features F>
struct PbrParameters {
    PbrHead head;
    Rgb base;
    const PbrLayers* layers = nullptr;  ///< null for a plain material

    /// Each loop has one look-up, which keeps the code short.
    RK_INLINE PbrParameters(const MaterialsView& materials, const Leaf<F>& leaf, TexturePoint point,
                            Rgb* parts)
        : head(load_record(materials.pbr + leaf.record->first)),
          base(saturate(leaf.colour)),
          parts_(parts) {
        RK_NO_UNROLL
        for (int i = 0; i < 2; ++i) {
            const ParameterRecord map{splat(1),
                                      i == 0 ? head.metallic_texture : head.roughness_texture};
            const float value =
                share_of(look_up<F>(materials.textures, map, point, TextureUse::Number).colour);
            head.metallic *= i == 0 ? value : 1;
            head.roughness *= i == 1 ? value : 1;
        }
        if (!has_any(F, feature::pbr_layers) || !leaf.head.is(material_flag::extended)) return;

        layers = materials.pbr_layers + leaf.record->second;
        RK_NO_UNROLL
        for (int part = 0; part < PbrPart::Count; ++part) {
            parts[part] = evaluate<F>(materials.textures, load_record(layers->parts + part), point);
        }
        head.roughness *= 1 - share(PbrPart::Glossiness);
        head.specular *= share(PbrPart::Specular);
        head.head_on *= parts[PbrPart::SpecularColour];
    }

    RK_INLINE bool is_extended() const {
        return has_any(F, feature::pbr_layers) && layers != nullptr;
    }

    /// These two are for a material that `is_extended`.
    RK_INLINE Rgb colour(int part) const { return saturate(parts_[part]); }
    RK_INLINE float share(int part) const { return share_of(parts_[part]); }

private:
    /// The caller's array, which a loop indexes. As a member it would keep the rest out of a GPU's
    /// registers.
    const Rgb* parts_;
};

}  // namespace rekindle
