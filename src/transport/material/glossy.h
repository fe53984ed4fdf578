// Conductors, dielectrics and plastics, smooth or rough, as one model: an interface that reflects
// by Fresnel's law, over a body that absorbs, transmits or diffuses the rest. Lanes that hit
// different ones therefore share most of their instructions.
#pragma once

#include "transport/material/fresnel.h"
#include "transport/material/leaves.h"
#include "transport/material/microfacet.h"

namespace rekindle {

/// The lobes of any of `GlossyLeaves`. contract.h says what each function does.
template <Features F>
class GlossyLobes {
public:
    GlossyLobes() = default;

    RK_INLINE GlossyLobes(const MaterialsView& materials, const Leaf<F>& leaf, TexturePoint point)
        : kind_(leaf.head.kind()), rough_(leaf.head.is(material_flag::rough)) {
        GlossRecord gloss = gloss_at(materials.textures, leaf, point);
        const bool conductor = is<Conductor>();
        specular_ = select(conductor, leaf.colour, gloss.colour);
        body_ = select(conductor, gloss.colour, leaf.colour);
        eta_ = gloss.eta;
        if (leaf.inside) eta_.x = reciprocal(eta_.x);
        facets_ = {max(gloss.alpha_u, min_alpha), max(gloss.alpha_v, min_alpha),
                   leaf.head.is(material_flag::beckmann)};
        const Vec3 viewer = leaf.frame.viewer();
        if (rough_) visibility_ = facets_.visibility(viewer);
        if (is<Plastic>()) see_through_coat(materials, load_record(&leaf.record->coat), viewer.z);
    }

    RK_INLINE bool wants_light() const {
        const bool body_scatters = is<Plastic>() || (rough_ && transmits());
        return (rough_ && !is_black(specular_)) || (body_scatters && !is_black(body_));
    }

    RK_INLINE BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        if (!(light.z > 0 || transmits())) return {};
        if (!rough_) return add_base({}, light);
        const Vec3 half = normalize(fma(light, light.z > 0 ? 1 : eta_.x, viewer));
        const Vec3 facet = half.z < 0 ? -half : half;
        return add_base(facet_lobe(viewer, light, facet, interface(dot(viewer, facet))), light);
    }

    RK_INLINE BsdfSample sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        const bool diffuses = is<Plastic>() & (u_lobe >= coat_chance_);
        Vec3 light{};
        Vec3 facet{0, 0, 1};
        if (diffuses) {
            light = sample_cosine_hemisphere(u);
            facet = normalize(viewer + light);
        } else if (rough_) {
            facet = facets_.sample(viewer, u);
        }
        const Interface at = interface(dot(viewer, facet));
        const bool crosses = !diffuses & (u_lobe >= at.chance);
        const float eta = crosses && is<Dielectric>() ? eta_.x : 1;
        if (!diffuses) light = reflect(viewer, facet);
        if (crosses) light = eta == 1 ? -viewer : refract(viewer, facet, eta, at.fresnel);

        if (!rough_ && !diffuses) {
            // Radiance that leaves the denser side spreads over a solid angle η² times as wide.
            return {light, select(crosses, body_, at.reflected) / (crosses ? eta * eta : at.chance),
                    0, eta};
        }
        const BsdfValue lobes =
            add_base(rough_ ? facet_lobe(viewer, light, facet, at) : BsdfValue{}, light);
        if (!(lobes.pdf > 1e-30F && lobes.pdf < infinity)) return {light, {}, 0, 1};
        return {light, lobes.value / lobes.pdf, lobes.pdf, eta};
    }

    RK_INLINE float picked_width(float u_lobe) const {
        if (is<Plastic>() && u_lobe >= coat_chance_) return diffuse_width;
        return rough_ ? facets_.alpha_u : 0;
    }

private:
    /// What one facet does with the viewer's ray.
    struct Interface {
        Rgb reflected;
        float chance;  ///< that `sample` takes the reflection
        Fresnel fresnel;
    };

    template <class... Materials>
    RK_INLINE bool is() const {
        return is_kind<Materials...>(kind_);
    }

    RK_INLINE bool transmits() const { return is<Dielectric, ThinDielectric>(); }

    RK_INLINE Interface interface(float cosine) const {
        if (is<Conductor>()) {
            return {Conductor::reflectance(specular_, cosine, eta_, body_), 1, {}};
        }
        const Fresnel fresnel = fresnel_dielectric(cosine, eta_.x);
        float share = fresnel.reflectance;
        if (is<ThinDielectric>()) share = ThinDielectric::reflectance(share);
        return {specular_ * share, is<Plastic>() ? coat_chance_ : share, fresnel};
    }

    /// Reflection or refraction at the facets that join the two directions (Walter et al. 2007).
    RK_INLINE BsdfValue facet_lobe(Vec3 viewer, Vec3 light, Vec3 facet, const Interface& at) const {
        const float cos_viewer = dot(viewer, facet);
        const float cos_light = dot(light, facet);
        if (!(cos_viewer > 0 && cos_light * light.z > 0)) return {};
        const float density = facets_.density(facet) * visibility_;
        const float unmasked = abs(light.z) * facets_.visibility(light);
        if (light.z > 0) {
            return {at.reflected * (0.25F * density * unmasked), 0.25F * density * at.chance};
        }
        return Dielectric::refraction(body_, eta_.x,
                                      {density * (1 - at.chance), unmasked, cos_viewer, cos_light});
    }

    /// Adds the light that a plastic's base sends out.
    RK_INLINE BsdfValue add_base(BsdfValue lobes, Vec3 light) const {
        if (!is<Plastic>() || !(light.z > 0)) return lobes;
        return Plastic::add_base(lobes, body_, 1 - coat_chance_, window(), light.z);
    }

    RK_INLINE Plastic::Window window() const { return {rough_, eta_.x, coat_table_}; }

    RK_INLINE void see_through_coat(const MaterialsView& materials, CoatRecord coat, float cosine) {
        coat_table_ = materials.coat_tables + coat.table;
        const float entering = window().transmittance(cosine);
        body_ = Plastic::seen_through_coat(body_, coat, entering);
        coat_chance_ = Plastic::coat_chance(specular_, body_, entering);
    }

    uint32_t kind_ = kind_of<Conductor>;
    bool rough_ = false;
    Rgb specular_{};
    Rgb body_{};  ///< a conductor's k, a dielectric's transmittance, or a plastic's base
    Rgb eta_{};   ///< only a conductor uses more than x
    Microfacets<F> facets_{};
    float visibility_ = 0;   ///< of the viewer
    float coat_chance_ = 0;  ///< that a plastic samples its coat
    const float* coat_table_ = nullptr;
};

}  // namespace rekindle
