// glTF's material: a clear coat, over sheen, over a base. Each layer passes on the light that it
// does not scatter towards the viewer, so a white material loses none and gains none.
#pragma once

#include "transport/material/pbr/base.h"
#include "transport/material/pbr/clear_coat.h"
#include "transport/material/pbr/sheen.h"

namespace rekindle {

/// The head's parameter is its base colour. `first` is the index of its `PbrHead`, and `second`
/// that of its `PbrLayers` if it is `extended`.
struct Pbr {
    using Description = PbrMaterial;
    static constexpr Features needs =
        feature::pbr | feature::textures | feature::layers | feature::rare_maps;

    static MaterialEntry build(const Description& material, RecordBuilder& builder);

    /// What is left of the light that went this far within the solid that the leaf bounds.
    template <Features F>
    RK_INLINE static Rgb unabsorbed(const MaterialsView& materials, const Leaf<F>& leaf,
                                    float distance) {
        const Rgb depth = materials.pbr_layers[leaf.record->second].absorption * distance;
        return {exp(-depth.x), exp(-depth.y), exp(-depth.z)};
    }

    template <Features F>
    class Lobes;
};

/// `KHR_materials_unlit`. It has no lobes, and the head's parameter is the light that a path finds.
struct Unlit {
    using Description = UnlitMaterial;
    static constexpr Features needs = Pbr::needs;

    static MaterialEntry build(const Description& unlit, RecordBuilder& /*builder*/) {
        return MaterialEntry(unlit.color, material_flag::faces_viewer);
    }
};

template <Features F>
class Pbr::Lobes {
public:
    Lobes() = default;

    RK_CALL_ON_CPU Lobes(const MaterialsView& materials, const Leaf<F>& leaf,
                         const SurfacePoint& point) {
        Rgb parts[PbrPart::Count];
        const PbrParameters<F> at(materials, leaf, point, parts);
        float coat = 0;
        float sheen = 0;
        if (at.is_extended() && !leaf.inside) {
            if (at.share(PbrPart::Coat) > 0) coat = coat_.apply(materials, at, leaf, point);
            sheen = add_sheen(materials, at, leaf.frame.viewer().z, 1 - coat);
            transmits_ = leaf.head.is(material_flag::transmits);
        }
        base_ = {materials, at, leaf, point, max(1 - coat - sheen, 0.0F)};
        if (!(coat + sheen > 0)) return;
        // What an opaque material's coat mirrors may be far brighter than what its base scatters.
        if (!transmits_) coat = sqrt(coat) / 2;
        const float total = coat + sheen + base_.albedo() * (1.0F / 3);
        coat_chance_ = min(divide(coat, total), 1.0F);
        sheen_chance_ = min(divide(sheen, total), 1 - coat_chance_);
    }

    RK_INLINE bool wants_light() const { return true; }

    RK_INLINE Rgb clear_share() const { return base_.clear_share(); }

    RK_CALL_ON_CPU BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        BsdfValue total = base_.evaluate(viewer, light);
        if (!has_layers()) return total;
        total.pdf *= base_chance();
        if (coat_chance_ > 0 && coat_reaches(light)) {
            const BsdfValue coat = coat_.evaluate(viewer, light);
            total = {total.value + coat.value, fma(coat_chance_, coat.pdf, total.pdf)};
        }
        if (sheen_chance_ > 0 && light.z > 0) {
            total = {fma(sheen_, fibres_.evaluate(viewer, light), total.value),
                     fma(sheen_chance_, inv_pi / 2, total.pdf)};
        }
        return total;
    }

    RK_CALL_ON_CPU BsdfSample sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        Vec3 light{};
        if (picks_base(u_lobe)) {
            const auto [direction, straight] = base_.sample(viewer, u, u_lobe);
            if (straight > 0) return {direction, clear_share() / (straight * base_chance()), 0, 1};
            light = direction;
        } else if (u_lobe * (coat_chance_ + sheen_chance_) < coat_chance_) {
            light = coat_.sample(viewer, u);
            if (!coat_reaches(light)) light = {};
        } else {
            light = sample_cone(u, 1);
        }
        if (is_black(light)) return {viewer, {}, 0, 1};
        const BsdfValue all = evaluate(viewer, light);
        if (!(all.pdf > 1e-30F && all.pdf < infinity)) return {light, {}, 0, 1};
        return {light, all.value / all.pdf, all.pdf, 1};
    }

    RK_INLINE float picked_width(float u_lobe) const {
        return picks_base(u_lobe) ? base_.picked_width(u_lobe) : 0;
    }

private:
    RK_INLINE bool has_layers() const {
        return has_any(F, feature::pbr_layers) && coat_chance_ + sheen_chance_ > 0;
    }
    RK_INLINE float base_chance() const { return max(1 - (coat_chance_ + sheen_chance_), 0.0F); }
    RK_INLINE bool picks_base(float& u_lobe) const {
        return !has_layers() || choose(base_chance(), u_lobe);
    }
    /// Below the base's horizon lies the other side, if light can cross to it.
    RK_INLINE bool coat_reaches(Vec3 light) const { return light.z > 0 || !transmits_; }

    /// `light` is the share that reaches the fibres. Returns the share that they scatter.
    RK_INLINE float add_sheen(const MaterialsView& materials, const PbrParameters<F>& at,
                              float cosine, float light) {
        const Rgb colour = at.colour(PbrPart::SheenColour);
        if (is_black(colour)) return 0;
        const float roughness = at.share(PbrPart::SheenRoughness);
        const float albedo =
            SheenGrid::at(materials.albedo_tables + at.layers->sheen_table, cosine, roughness).x;
        fibres_ = Fibres(roughness);
        sheen_ = colour * divide(light, max(albedo, 1.0F));  // the fit can gain light at a graze
        return max_component(sheen_) * albedo;
    }

    PbrBase<F> base_;
    ClearCoat coat_;
    float coat_chance_ = 0;
    Fibres fibres_{};
    Rgb sheen_{};
    float sheen_chance_ = 0;
    bool transmits_ = false;
};

}  // namespace rekindle
