// Disney's principled material for thin sheets (Burley 2015), with the formulas of Mitsuba 3. Light
// that goes through leaves as the mirror image of a reflection.
#pragma once

#include "transport/material/principled.h"

namespace rekindle {

/// It has the record of a `Principled`, with `diff_trans` in the place of `metallic`.
struct PrincipledThin {
    using Description = PrincipledThinMaterial;
    static constexpr Features needs = feature::rare_materials;

    static MaterialEntry build(const Description& sheet, RecordBuilder& builder) {
        MaterialEntry entry = Principled::build(
            {sheet.base_color, sheet.roughness, sheet.diff_trans, sheet.spec_trans, sheet.eta,
             sheet.anisotropic, sheet.spec_tint, sheet.sheen, sheet.sheen_tint, sheet.flatness},
            builder);
        entry.set(material_flag::faces_viewer);
        return entry;
    }

    template <Features F>
    class Lobes;
};

template <Features F>
class PrincipledThin::Lobes {
public:
    Lobes() = default;

    RK_CALL_ON_CPU Lobes(const MaterialsView& materials, const Leaf<F>& leaf, TexturePoint point)
        : base_(leaf.colour) {
        const PrincipledRecord* record = materials.principled + leaf.record->first;
        const PrincipledHead& head = load_record(&record->head);
        numbers_ = detail::numbers_at<F>(materials.textures, record, head, point);
        eta_ = head.eta;
        glass_ = min(numbers_.spec_trans, 1.0F);
        leaking_ = min(numbers_.metallic / 2, 1.0F);
        mirror_chance_ =
            clamp(fresnel_dielectric(leaf.frame.viewer().z, eta_).reflectance, 0.2F, 0.8F);
    }

    RK_INLINE bool wants_light() const { return true; }

    RK_CALL_ON_CPU BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        const bool crosses = light.z < 0;
        light.z = abs(light.z);
        const Vec3 facet = normalize(viewer + light);
        const float cosine = dot(viewer, facet);
        if (!(cosine > 1e-15F && light.z > 0)) return {};

        const Microfacets<feature::none> facets = facets_for(crosses);
        const float density = 0.25F * facets.density(facet) * facets.visibility(viewer);
        const float fresnel = fresnel_dielectric(cosine, eta_).reflectance;
        // Mitsuba drops what would leave on the front of its facet.
        const float passed = 2 * light.z * facet.z > cosine ? 1 - fresnel : 0;
        const Rgb glossy = crosses ? base_ * passed : highlight(fresnel, cosine);
        const Rgb matte = crosses ? base_ * inv_pi : matte_front(viewer.z, light.z, cosine);
        const float matte_share = (1 - glass_) * (crosses ? leaking_ : 1 - leaking_);
        const float glossy_chance = glass_ * (crosses ? 1 - mirror_chance_ : mirror_chance_);
        return {
            fma(glossy, glass_ * density * facets.visibility(light), matte * matte_share) * light.z,
            fma(glossy_chance, density, matte_share * inv_pi * light.z)};
    }

    RK_CALL_ON_CPU BsdfSample sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        const bool on_facets = choose(glass_, u_lobe);
        const bool crosses = on_facets ? u_lobe >= mirror_chance_ : u_lobe < leaking_;
        Vec3 light = on_facets ? reflect(viewer, facets_for(crosses).sample(viewer, u))
                               : sample_cosine_hemisphere(u);
        if (!(light.z > 0)) return {light, {}, 0, 1};
        if (crosses) light.z = -light.z;
        const BsdfValue all = evaluate(viewer, light);
        if (!(all.pdf > 1e-30F && all.pdf < infinity)) return {light, {}, 0, 1};
        return {light, all.value / all.pdf, all.pdf, 1};
    }

private:
    /// The blur of what goes through grows with the index of refraction.
    RK_INLINE Microfacets<feature::none> facets_for(bool crosses) const {
        const float alpha = square(numbers_.roughness * (crosses ? fma(eta_, 0.65F, -0.35F) : 1));
        const float aspect = sqrt(fma(min(numbers_.anisotropic, 1.0F), -0.9F, 1.0F));
        return {max(divide(alpha, aspect), 1e-3F), max(alpha * aspect, 1e-3F), false};
    }

    RK_INLINE Rgb highlight(float fresnel, float cosine) const {
        const Rgb head_on = detail::hue_of(base_) * square(divide(eta_ - 1, eta_ + 1));
        return lerp(splat(fresnel), lerp(head_on, splat(1), schlick_weight(cosine)),
                    min(numbers_.spec_tint, 1.0F));
    }

    RK_INLINE Rgb matte_front(float cos_viewer, float cos_light, float cos_facet) const {
        const Rgb sheen = lerp(splat(1), detail::hue_of(base_), min(numbers_.sheen_tint, 1.0F));
        const float shape = detail::matte_shape(numbers_.roughness, min(numbers_.flatness, 1.0F),
                                                cos_viewer, cos_light, cos_facet);
        return fma(base_, inv_pi * shape, sheen * (numbers_.sheen * schlick_weight(cos_facet)));
    }

    Rgb base_{};
    PrincipledNumbers numbers_{};
    float eta_ = 1;
    float glass_ = 0;
    float leaking_ = 0;  ///< the share of the diffuse light that goes through
    float mirror_chance_ = 0;
};

}  // namespace rekindle
