// Disney's principled material (Burley 2012 and 2015), with the formulas of Mitsuba 3: a diffuse
// base with sheen, GGX facets that reflect and transmit, and a clear coat.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/fresnel.h"
#include "transport/material/microfacet.h"

namespace rekindle {

/// The head's parameter is its base colour, and `first` is the index of its `PrincipledRecord`.
struct Principled {
    using Description = PrincipledMaterial;
    static constexpr Features needs = feature::principled;

    static MaterialEntry build(const Description& material, RecordBuilder& builder) {
        MaterialEntry entry = builder.reflector(material.base_color);
        entry.features = feature::textures | feature::rare_maps;  // for the numbers' textures
        if (!is_black(material.spec_trans.factor)) {
            entry.set(material_flag::faces_viewer | material_flag::has_inside);
        }
        if (!is_black(material.anisotropic.factor)) entry.needs_layers(material_flag::oriented);
        entry.record.first = builder.add(numbers_record(material));
        return entry;
    }

    template <Features F>
    class Lobes;

private:
    static PrincipledRecord numbers_record(const Description& material) {
        const Parameter numbers[PrincipledNumbers::count]{
            material.roughness, material.metallic,       material.spec_trans, material.anisotropic,
            material.spec_tint, material.sheen,          material.sheen_tint, material.flatness,
            material.clearcoat, material.clearcoat_gloss};
        PrincipledRecord record{};
        record.head.factors.for_each([&](int index, float& factor) {
            factor = max(numbers[index].factor.x, 0.0F);
            record.textures[index] = parameter_record(numbers[index]).texture;
            if (numbers[index].texture && factor > 0) record.head.textured |= 1U << index;
        });
        // As in Mitsuba, equal indices leave no highlight to tint, and refraction needs a
        // difference.
        const bool refracts = record.head.factors.spec_trans > 0;
        record.head.eta = material.eta == 1 && refracts ? 1.001F : material.eta;
        if (record.head.eta == 1) record.head.factors.spec_tint = 0;
        return record;
    }
};

namespace detail {

/// The facets of a clear coat, whose density falls as 1/(α²cos² + sin²).
struct CoatFacets {
    float alpha2;

    RK_INLINE float density(Vec3 facet) const {
        const float sine2 = fma(facet.x, facet.x, facet.y * facet.y);
        return divide(alpha2 - 1, pi * log(alpha2) * fma(alpha2, facet.z * facet.z, sine2));
    }

    /// Its density is density(facet)·facet.z.
    RK_INLINE Vec3 sample(Vec2 u) const {
        const float sine2 = clamp(divide(exp(log(alpha2) * u.x) - alpha2, 1 - alpha2), 0.0F, 1.0F);
        return sample_cone({1, u.y}, divide(sine2, 1 + sqrt(1 - sine2)));
    }
};

RK_INLINE Rgb hue_of(Rgb colour) {
    const float brightness = luminance(colour);
    return brightness > 1e-30F ? colour / brightness : splat(1);
}

/// The diffuse lobe, over Lambert's. It dims towards grazing angles, and throws light back the more
/// the rougher it is. `flatness` blends it with a look of shallow subsurface scattering.
RK_INLINE float matte_shape(float roughness, float flatness, float cos_viewer, float cos_light,
                            float cos_facet) {
    const float v = schlick_weight(cos_viewer);
    const float l = schlick_weight(cos_light);
    const float retro = 2 * roughness * square(cos_facet);
    const float plain = fma(retro, fma(v * l, retro - 1, v + l), (1 - 0.5F * v) * (1 - 0.5F * l));
    const float edges = lerp(1.0F, 0.5F * retro, v) * lerp(1.0F, 0.5F * retro, l);
    const float flat =
        1.25F * fma(edges, reciprocal(max(cos_viewer + cos_light, 1e-6F)) - 0.5F, 0.5F);
    return lerp(plain, flat, flatness);
}

/// The numbers with their textures applied. One loop reads them all, to keep the code short.
template <Features F>
RK_INLINE PrincipledNumbers numbers_at(const TexturesView& textures, const PrincipledRecord* record,
                                       const PrincipledHead& head, TexturePoint point) {
    PrincipledNumbers numbers = head.factors;
    for (uint32_t left = head.textured; left != 0;) {
        const int part = highest_bit(left);
        left ^= 1U << part;
        const ParameterRecord texture{splat(1), record->textures[part]};
        const float value =
            luminance(look_up<F>(textures, texture, point, TextureUse::Number).colour);
        numbers.for_each([&](int index, float& number) { number *= index == part ? value : 1; });
    }
    return numbers;
}

}  // namespace detail

template <Features F>
class Principled::Lobes {
public:
    Lobes() = default;

    RK_CALL_ON_CPU Lobes(const MaterialsView& materials, const Leaf<F>& leaf, TexturePoint point)
        : base_(leaf.colour) {
        const PrincipledRecord* record = materials.principled + leaf.record->first;
        const PrincipledHead& head = load_record(&record->head);
        const PrincipledNumbers numbers =
            detail::numbers_at<F>(materials.textures, record, head, point);
        const auto share = [](float number) { return min(number, 1.0F); };

        const float alpha = square(numbers.roughness);
        const float aspect = sqrt(fma(share(numbers.anisotropic), -0.9F, 1.0F));
        facets_ = {max(divide(alpha, aspect), 1e-3F), max(alpha * aspect, 1e-3F), false};
        eta_ = leaf.inside ? reciprocal(head.eta) : head.eta;

        const float metallic = share(numbers.metallic);
        glass_ = (1 - metallic) * share(numbers.spec_trans);
        dielectric_ = glass_;
        if (!leaf.inside) {  // from within, only the glass is there
            const Rgb hue = detail::hue_of(base_);
            const float tinted = (1 - metallic) * share(numbers.spec_tint);
            dielectric_ = (1 - metallic) - tinted;
            schlick_normal_ =
                fma(base_, metallic, hue * (tinted * square(divide(eta_ - 1, eta_ + 1))));
            schlick_grazing_ = metallic + tinted;
            diffuse_ = (1 - metallic) - glass_;
            if (diffuse_ > 0) {
                sheen_ = lerp(splat(1), hue, share(numbers.sheen_tint)) *
                         (numbers.sheen * (1 - metallic));
            }
            roughness_ = numbers.roughness;
            flatness_ = share(numbers.flatness);
            coat_ = 0.25F * numbers.clearcoat;
            coat_facets_ = {square(lerp(0.1F, 0.001F, share(numbers.clearcoat_gloss)))};
        }
        share_samples(leaf.frame.viewer().z);
    }

    RK_INLINE bool wants_light() const { return true; }

    RK_CALL_ON_CPU BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        const Vec3 half = normalize(light.z < 0 ? fma(light, eta_, viewer) : viewer + light);
        const Vec3 facet = half.z < 0 ? -half : half;
        return lobes(viewer, light, facet, interface(dot(viewer, facet)));
    }

    RK_CALL_ON_CPU BsdfSample sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        const bool on_facets = choose(facet_chance(), u_lobe);
        Vec3 facet{};
        if (on_facets) {
            facet = facets_.sample(viewer, u);
        } else if (picks_coat(u_lobe)) {
            facet = coat_facets_.sample(u);
        } else {
            facet = normalize(viewer + sample_cosine_hemisphere(u));
        }
        const Interface at = interface(dot(viewer, facet));
        const bool crosses = on_facets && u_lobe >= at.chance;
        const Vec3 light =
            crosses ? refract(viewer, facet, eta_, at.fresnel) : reflect(viewer, facet);
        if (crosses != (light.z < 0)) return {light, {}, 0, 1};
        const BsdfValue all = lobes(viewer, light, facet, at);
        if (!(all.pdf > 1e-30F && all.pdf < infinity)) return {light, {}, 0, 1};
        return {light, all.value / all.pdf, all.pdf, crosses ? eta_ : 1};
    }

    RK_INLINE float picked_width(float u_lobe) const {
        if (choose(facet_chance(), u_lobe)) return facets_.alpha_u;
        return picks_coat(u_lobe) ? 0 : diffuse_width;
    }

private:
    /// What one facet does with the viewer's ray.
    struct Interface {
        Rgb reflected;
        float transmitted;  ///< before the base colour
        float chance;       ///< that `sample` takes the reflection
        float schlick;      ///< the weight of grazing reflection, in Schlick's approximation
        Fresnel fresnel;
    };

    RK_INLINE float facet_chance() const { return 1 - (diffuse_chance_ + coat_chance_); }
    /// For what is left of `u_lobe` once the facets were passed over.
    RK_INLINE bool picks_coat(float u_lobe) const {
        return u_lobe * (diffuse_chance_ + coat_chance_) < coat_chance_;
    }

    /// Light takes the base colour once in all: half as it enters a solid, and half as it leaves.
    RK_INLINE Rgb glass_colour() const { return {sqrt(base_.x), sqrt(base_.y), sqrt(base_.z)}; }

    RK_INLINE Interface interface(float cosine) const {
        const Fresnel fresnel = fresnel_dielectric(cosine, eta_);
        const float schlick =
            schlick_weight(eta_ >= 1 ? cosine : divide(fresnel.eta_cos_refracted, eta_));
        const Rgb reflected = lerp(schlick_normal_, splat(schlick_grazing_), schlick) +
                              splat(dielectric_ * fresnel.reflectance);
        const float transmitted = glass_ * max(1 - fresnel.reflectance, 0.0F);
        const float chance =
            transmitted > 0 ? divide(sum(reflected), fma(transmitted, 3.0F, sum(reflected))) : 1;
        return {reflected, transmitted, chance, schlick, fresnel};
    }

    /// Lobes get samples by about what they reflect. The facets always get some, since a rough
    /// surface has highlights where a smooth one would be dark.
    RK_INLINE void share_samples(float cosine) {
        const Interface level = interface(cosine);
        const float facets = divide(sum(level.reflected), 3) + level.transmitted + 0.05F;
        const float diffuse = divide(sum(fma(sheen_, 0.25F, base_ * diffuse_)), 3);
        const float coat = coat_ * lerp(0.2F, 1.0F, level.schlick);
        diffuse_chance_ = divide(diffuse, facets + diffuse + coat);
        coat_chance_ = divide(coat, facets + diffuse + coat);
    }

    /// All lobes, for two directions and the facet that joins them.
    RK_CALL_ON_CPU BsdfValue lobes(Vec3 viewer, Vec3 light, Vec3 facet, const Interface& at) const {
        const float cos_viewer = dot(viewer, facet);
        if (!(cos_viewer > 1e-15F) || light.z == 0) return {};
        const float density = facets_.density(facet) * facets_.visibility(viewer);
        const float unmasked = abs(light.z) * facets_.visibility(light);
        if (light.z < 0) {
            const float cos_light = dot(light, facet);
            if (!(cos_light < 0)) return {};
            // The η² of the change from facets to directions cancels radiance's 1/η².
            const float passed = divide(density * cos_viewer * -cos_light,
                                        max(square(fma(eta_, cos_light, cos_viewer)), 1e-15F));
            return {glass_colour() * (at.transmitted * passed * unmasked),
                    facet_chance() * (1 - at.chance) * passed * square(eta_)};
        }

        Rgb value = at.reflected * (0.25F * density * unmasked);
        float pdf =
            fma(facet_chance() * at.chance, 0.25F * density, diffuse_chance_ * inv_pi * light.z);
        if (diffuse_ > 0) value += diffuse_lobe(viewer.z, light.z, cos_viewer) * light.z;
        if (coat_ > 0) {
            const Microfacets<F> masking{0.25F, 0.25F, false};
            const float coat_density = coat_facets_.density(facet);
            const float seen =
                viewer.z * masking.visibility(viewer) * light.z * masking.visibility(light);
            value += splat(coat_ * lerp(0.04F, 1.0F, at.schlick) * coat_density * seen * light.z);
            pdf += divide(coat_chance_ * coat_density * facet.z, 4 * cos_viewer);
        }
        return {value, pdf};
    }

    RK_INLINE Rgb diffuse_lobe(float cos_viewer, float cos_light, float cos_facet) const {
        const float shape =
            detail::matte_shape(roughness_, flatness_, cos_viewer, cos_light, cos_facet);
        return fma(base_, diffuse_ * inv_pi * shape, sheen_ * schlick_weight(cos_facet));
    }

    Rgb base_{};
    Microfacets<feature::none> facets_{};
    float eta_ = 1;
    float glass_ = 0;       ///< the weight of transmission
    float dielectric_ = 0;  ///< the weight of reflection by Fresnel's exact law
    Rgb schlick_normal_{};  ///< what metal and tint reflect head on
    float schlick_grazing_ = 0;
    float diffuse_ = 0;
    float roughness_ = 0;
    float flatness_ = 0;
    Rgb sheen_{};
    float coat_ = 0;
    detail::CoatFacets coat_facets_{};
    float diffuse_chance_ = 0;
    float coat_chance_ = 0;
};

}  // namespace rekindle
