// Conductors, dielectrics and plastics, smooth or rough, as one model: an interface that reflects
// by Fresnel's law, over a body that absorbs, transmits or diffuses the rest. Lanes that hit
// different ones therefore share most of their instructions.
#pragma once

#include "transport/material/fresnel.h"
#include "transport/material/leaf.h"
#include "transport/material/microfacet.h"

namespace rekindle {

struct BsdfValue {
    Rgb value;  ///< times the cosine at the light's side
    float pdf;  ///< of `sample` giving this direction, by solid angle
};

struct BsdfSample {
    Vec3 direction;
    Rgb weight;  ///< value over pdf; black if there is no sample
    float pdf;   ///< zero for a delta lobe
    float eta;   ///< the relative index of refraction that was crossed, or 1
};

/// Directions are in the shading frame, and `viewer` is the one that it was made for, above z = 0.
template <Features F>
class Glossy {
public:
    Glossy() = default;

    RK_INLINE Glossy(const MaterialsView& materials, const Leaf<F>& leaf, TexturePoint point)
        : kind_(leaf.head.kind()), rough_(leaf.head.is(material_flag::rough)) {
        const GlossRecord gloss = gloss_at(materials.textures, leaf, point);
        const bool conductor = kind_ == MaterialKind::Conductor;
        specular_ = conductor ? leaf.colour : gloss.colour;
        body_ = conductor ? gloss.colour : leaf.colour;
        eta_ = gloss.eta;
        if (leaf.inside) eta_.x = reciprocal(eta_.x);
        facets_ = {max(gloss.alpha_u, min_alpha), max(gloss.alpha_v, min_alpha),
                   leaf.head.is(material_flag::beckmann)};
        const Vec3 viewer = leaf.frame.viewer();
        if (rough_) visibility_ = facets_.visibility(viewer);
        if (is_plastic()) see_through_coat(materials, load_record(&leaf.record->coat), viewer.z);
    }

    /// Whether it has a lobe that is neither a delta nor black.
    RK_INLINE bool wants_light() const {
        const bool body_scatters = is_plastic() || (rough_ && transmits());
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
        const bool diffuses = is_plastic() && u_lobe >= coat_chance_;
        Vec3 light{};
        Vec3 facet{0, 0, 1};
        if (diffuses) {
            light = sample_cosine_hemisphere(u);
            facet = normalize(viewer + light);
        } else if (rough_) {
            facet = facets_.sample(viewer, u);
        }
        const Interface at = interface(dot(viewer, facet));
        const bool crosses = !diffuses && u_lobe >= at.chance;
        const float eta = crosses && kind_ == MaterialKind::Dielectric ? eta_.x : 1;
        if (!diffuses) light = reflect(viewer, facet);
        if (crosses) light = eta == 1 ? -viewer : refract(viewer, facet, eta, at.fresnel);

        if (!rough_ && !diffuses) {
            // Radiance that leaves the denser side spreads over a solid angle η² times as wide.
            return {light, (crosses ? body_ : at.reflected) / (crosses ? eta * eta : at.chance), 0,
                    eta};
        }
        const BsdfValue lobes =
            add_base(rough_ ? facet_lobe(viewer, light, facet, at) : BsdfValue{}, light);
        if (!(lobes.pdf > 1e-30F && lobes.pdf < infinity)) return {light, {}, 0, 1};
        return {light, lobes.value / lobes.pdf, lobes.pdf, eta};
    }

private:
    /// What one facet does with the viewer's ray.
    struct Interface {
        Rgb reflected;
        float chance;  ///< that `sample` takes the reflection
        Fresnel fresnel;
    };

    RK_INLINE bool is_plastic() const { return kind_ == MaterialKind::Plastic; }
    RK_INLINE bool transmits() const { return kind_ >= MaterialKind::Dielectric; }

    RK_INLINE Interface interface(float cosine) const {
        if (kind_ == MaterialKind::Conductor) {
            return {specular_ * fresnel_conductor(cosine, eta_, body_), 1, {}};
        }
        const Fresnel fresnel = fresnel_dielectric(cosine, eta_.x);
        float share = fresnel.reflectance;
        // A pane reflects r + (1 − r)²(r + r³ + …) from its two faces.
        if (kind_ == MaterialKind::ThinDielectric) share = divide(2 * share, 1 + share);
        return {specular_ * share, is_plastic() ? coat_chance_ : share, fresnel};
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
        // The η² of the change from facets to directions cancels the 1/η² of radiance.
        const float refracted = divide(density * (1 - at.chance) * cos_viewer * -cos_light,
                                       square(fma(eta_.x, cos_light, cos_viewer)));
        return {body_ * (refracted * unmasked), refracted * square(eta_.x)};
    }

    /// Adds the light that a plastic's base sends out.
    RK_INLINE BsdfValue add_base(BsdfValue lobes, Vec3 light) const {
        if (!is_plastic() || !(light.z > 0)) return lobes;
        const float cosine_pdf = light.z * inv_pi;
        return {fma(body_, cosine_pdf * coat_transmittance(light.z), lobes.value),
                fma(1 - coat_chance_, cosine_pdf, lobes.pdf)};
    }

    RK_INLINE float coat_transmittance(float cosine) const {
        if (!rough_) return 1 - fresnel_dielectric(cosine, eta_.x).reflectance;
        const float position = clamp(cosine, 0.0F, below_one) * (coat_table_size - 1);
        const int index = min(int(position), coat_table_size - 2);
        return lerp(coat_table_[index], coat_table_[index + 1], position - float(index));
    }

    /// Folds all that does not depend on the light into `body_`, and shares the samples between
    /// coat and base by how much each reflects here.
    RK_INLINE void see_through_coat(const MaterialsView& materials, CoatRecord coat, float cosine) {
        coat_table_ = materials.coat_tables + coat.table;
        const float entering = coat_transmittance(cosine);
        if (coat.feedback != 0) body_ = body_ / fma(body_, -coat.feedback, splat(1));
        body_ *= coat.escape * entering;
        const float coat_albedo = (1 - entering) * sum(specular_);
        coat_chance_ = clamp(divide(coat_albedo, coat_albedo + sum(body_)), 0.0F, 1.0F);
    }

    MaterialKind kind_ = MaterialKind::Conductor;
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
