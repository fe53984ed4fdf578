// The base of glTF's material: facets, and beneath them the lobes that get what the facets leave.
#pragma once

#include "transport/material/pbr/albedo_table.h"
#include "transport/material/pbr/bump_shadow.h"
#include "transport/material/pbr/interface.h"
#include "transport/material/pbr/parameters.h"
#include "transport/material/pbr/thin_film.h"

namespace rekindle {

/// A thin wall that is no rougher than this blurs light by under a degree. Light goes straight
/// through it, so shadow rays can too.
inline constexpr float clear_pane_roughness = 0.1F;

template <Features F>
class PbrBase {
public:
    PbrBase() = default;

    /// `light` is the share that the layers above let through.
    RK_INLINE PbrBase(const MaterialsView& materials, const PbrParameters<F>& at,
                      const Leaf<F>& leaf, const SurfacePoint& point, float light) {
        const float cosine = leaf.frame.viewer().z;
        const PbrInterface side = extended && leaf.inside ? at.head.inside : at.head.outside;
        const float anisotropy = at.is_extended() ? find_grain(at, leaf, point) : 0;
        facets_.facets = PbrFacets::of(at.head.roughness, anisotropy);
        facets_.eta = side.eta;
        const FacetAlbedo albedo =
            facet_albedo(materials, at, side, leaf.frame.viewer(), anisotropy);

        Reflectance metal{at.base, splat(1)};
        Reflectance dielectric{saturate(at.head.head_on) * at.head.specular,
                               splat(side.eta < 1 ? 1 : at.head.specular)};
        if (at.is_extended() && !leaf.inside) add_film(at, cosine, metal, dielectric);

        const float transmission = at.is_extended() ? at.share(PbrPart::Transmission) : 0;
        const bool solid = extended && leaf.head.is(material_flag::has_inside);
        const float nonmetal = light * (1 - at.head.metallic);
        const Rgb gain = albedo.compensation(dielectric.head_on, dielectric.grazing);
        const Rgb reflected = gain * albedo.reflected(dielectric.head_on, dielectric.grazing);
        const float beneath = nonmetal * max(1 - max_component(reflected), 0.0F);
        const Rgb metal_weight =
            albedo.compensation(metal.head_on, metal.grazing) * (light * at.head.metallic);
        Rgb dielectric_weight = gain * nonmetal;
        float refracted = 0;
        if (solid) {
            const float glass =
                add_glass(at.base, albedo, dielectric, nonmetal * transmission, refracted);
            dielectric_weight = fma(dielectric_weight, 1 - transmission, splat(glass));
        }
        facets_.head_on = metal_weight * metal.head_on + dielectric_weight * dielectric.head_on;
        facets_.metal_rise = metal_weight * (metal.grazing - metal.head_on);
        facets_.dielectric_rise = dielectric_weight * (dielectric.grazing - dielectric.head_on);

        diffuse_ = at.base * beneath;
        bumps_ = {leaf, point, at.base};
        // Where light can cross, all lobes must agree on which side a direction lies.
        const bool transmits = extended && leaf.head.is(material_flag::transmits);
        diffuse_normal_ = transmits ? Vec3{0, 0, 1} : leaf.frame.to_local(leaf.frame.true_normal());
        if (transmits) {
            const float scattered = at.share(PbrPart::DiffuseTransmission);
            if (!solid) pane_ = diffuse_ * transmission;
            translucent_ = at.colour(PbrPart::DiffuseTransmissionColour) *
                           (beneath * (1 - transmission) * scattered);
            diffuse_ *= (1 - transmission) * (1 - scattered);
            pane_gain_ = at.head.roughness <= clear_pane_roughness && anisotropy == 0
                             ? 0
                             : reciprocal(albedo.white);
        }
        share_samples(sum(fma(facets_.metal_rise + facets_.dielectric_rise, albedo.rise,
                              facets_.head_on * albedo.white)) +
                      refracted);
    }

    /// About how much light it scatters, summed over the three colours.
    RK_INLINE float albedo() const { return albedo_; }

    /// What passes straight through.
    RK_INLINE Rgb clear_share() const { return extended && pane_gain_ == 0 ? pane_ : Rgb{}; }

    RK_INLINE BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        const Vec3 from = to_grain(viewer);
        const Vec3 to = to_grain(light);
        const BsdfValue facets = facets_.evaluate(from, to);
        const float diffuse = max(dot(light, diffuse_normal_), 0.0F) * inv_pi;
        BsdfValue total{fma(bumps_.dim(diffuse_, light), diffuse, facets.value),
                        fma(diffuse_chance_, diffuse, facet_chance() * facets.pdf)};
        if (!extended || !(light.z < 0)) return total;

        total = {fma(translucent_, -light.z * inv_pi, total.value),
                 fma(translucent_chance_, -light.z * inv_pi, total.pdf)};
        if (pane_gain_ == 0) return total;
        // A rough wall passes the mirror image of its reflection.
        const float pdf = facets_.facets.mirror_pdf(from, facet_along(from + mirrored(to)));
        return {fma(pane_, pdf * facets_.facets.unmasked(from, to) * pane_gain_, total.value),
                fma(pane_chance_, pdf, total.pdf)};
    }

    struct Choice {
        Vec3 light;      ///< zero if there is none
        float straight;  ///< if it passes a clear wall, the chance of that
    };

    RK_INLINE Choice sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        const Lobe lobe = pick(u_lobe);
        if (lobe == Lobe::Diffuse || lobe == Lobe::Translucent) {
            const Vec3 light = sample_cosine_hemisphere(u);
            return {lobe == Lobe::Diffuse ? Frame::around(diffuse_normal_).to_world(light) : -light,
                    0};
        }
        if (lobe == Lobe::Pane && pane_gain_ == 0) return {-viewer, pane_chance_};
        const Vec3 light =
            from_grain(facets_.sample(to_grain(viewer), u, divide(u_lobe, facet_chance())));
        return {lobe == Lobe::Pane ? mirrored(light) : light, 0};
    }

    RK_INLINE float picked_width(float u_lobe) const {
        const Lobe lobe = pick(u_lobe);
        if (lobe == Lobe::Diffuse) return diffuse_width;
        return lobe == Lobe::Facets ? facets_.facets.alpha_v : 0;
    }

private:
    static constexpr bool extended = has_any(F, feature::pbr_layers);

    enum class Lobe : uint8_t { Facets, Pane, Translucent, Diffuse };

    struct Reflectance {
        Rgb head_on, grazing;
    };

    RK_INLINE static Vec3 mirrored(Vec3 v) { return {v.x, v.y, -v.z}; }

    RK_INLINE Vec3 turned(Vec3 v, float sine) const {
        if (!extended || grain_.y == 0) return v;
        return {fma(v.x, grain_.x, -v.y * sine), fma(v.x, sine, v.y * grain_.x), v.z};
    }
    RK_INLINE Vec3 to_grain(Vec3 v) const { return turned(v, -grain_.y); }
    RK_INLINE Vec3 from_grain(Vec3 v) const { return turned(v, grain_.y); }

    /// Returns the strength of the anisotropy.
    RK_INLINE float find_grain(const PbrParameters<F>& at, const Leaf<F>& leaf,
                               const SurfacePoint& point) {
        const Rgb map = at.colour(PbrPart::Anisotropy);
        const float strength = at.layers->anisotropy * map.z;
        if (strength == 0) return 0;
        const Vec2 turn = at.layers->grain;
        const Vec2 way{fma(map.x, 2.0F, -1.0F), fma(map.y, 2.0F, -1.0F)};
        const Vec3 local = leaf.frame.to_local(tangent_space(point).to_world(
            {fma(way.x, turn.x, -way.y * turn.y), fma(way.x, turn.y, way.y * turn.x), 0}));
        const Vec3 unit = facet_along({local.x, local.y, 0});
        grain_ = {unit.x, unit.y};
        return strength;
    }

    RK_INLINE FacetAlbedo facet_albedo(const MaterialsView& materials, const PbrParameters<F>& at,
                                       PbrInterface side, Vec3 viewer, float anisotropy) const {
        const PbrFacets& facets = facets_.facets;
        FacetAlbedo albedo(
            materials.albedo_tables + side.table, viewer.z,
            anisotropy > 0 ? sqrt((facets.alpha_u + facets.alpha_v) / 2) : at.head.roughness);
        if (!(anisotropy > 0)) return albedo;
        const float along = facet_along(to_grain({viewer.x, viewer.y, 0})).x;
        const float white =
            anisotropic_albedo(materials.albedo_tables + at.layers->anisotropy_table, viewer.z,
                               along, at.head.roughness, anisotropy);
        albedo.rise *= divide(white, albedo.white);
        albedo.white = white;
        return albedo;
    }

    /// The film is taken at the angle of a typical facet, so all facets share its colour.
    RK_INLINE void add_film(const PbrParameters<F>& at, float cosine, Reflectance& metal,
                            Reflectance& dielectric) const {
        const float thickness = lerp(at.layers->least_thickness, at.layers->most_thickness,
                                     at.share(PbrPart::FilmThickness));
        const float amount = at.share(PbrPart::Iridescence);
        if (amount == 0 || !(thickness > 0)) return;
        const ThinFilm film(at.layers->film_eta, thickness,
                            lerp(cosine, sqrt((1 + cosine) / 2), facets_.facets.alpha_v));
        const auto cover = [&](Reflectance bare) -> Reflectance {
            const Rgb colour = film.reflectance(bare.head_on);
            return {lerp(bare.head_on, colour, amount), lerp(bare.grazing, colour, amount)};
        };
        metal = cover(metal);
        dielectric = cover(dielectric);
    }

    /// Lets `amount` of the light meet the surface of a solid, which loses none between its facets.
    /// Returns the weight of its reflection, and sets how much it refracts in all.
    RK_INLINE float add_glass(Rgb base, const FacetAlbedo& albedo, Reflectance reflectance,
                              float amount, float& refracted) {
        facets_.passed_head_on = 1 - max_component(reflectance.head_on);
        facets_.passed_grazing = 1 - max_component(reflectance.grazing);
        const float passed = fma(facets_.passed_head_on, albedo.passed - albedo.passed_rise,
                                 facets_.passed_grazing * albedo.passed_rise);
        const float kept =
            max_component(albedo.reflected(reflectance.head_on, reflectance.grazing)) + passed;
        const float weight = divide(amount, max(kept, 0.01F));
        // Light takes the base colour once in all: half as it enters, and half as it leaves.
        facets_.tint = Rgb{sqrt(base.x), sqrt(base.y), sqrt(base.z)} * weight;
        refracted = sum(facets_.tint) * passed;
        return weight;
    }

    /// Lobes get samples by what they scatter. Over a diffuse lobe the facets get some more, since
    /// what they mirror may be bright.
    RK_INLINE void share_samples(float facets) {
        const float diffuse = sum(diffuse_);
        albedo_ = max(facets, 0.0F) + (facets > 0 ? 0.05F * diffuse : 0) + diffuse;
        if (extended) albedo_ += sum(pane_) + sum(translucent_);
        const float scale = albedo_ > 1e-30F ? reciprocal(albedo_) : 0;
        diffuse_chance_ = diffuse * scale;
        if (!extended) return;
        pane_chance_ = sum(pane_) * scale;
        translucent_chance_ = sum(translucent_) * scale;
    }

    RK_INLINE float facet_chance() const {
        const float beneath =
            extended ? diffuse_chance_ + translucent_chance_ + pane_chance_ : diffuse_chance_;
        return max(1 - beneath, 0.0F);
    }

    RK_INLINE Lobe pick(float u) const {
        if (u >= 1 - diffuse_chance_) return Lobe::Diffuse;
        if (!extended || u < facet_chance()) return Lobe::Facets;
        return u >= 1 - (diffuse_chance_ + translucent_chance_) ? Lobe::Translucent : Lobe::Pane;
    }

    FacetLobe<F> facets_{};
    Rgb diffuse_{};
    Vec3 diffuse_normal_{};
    BumpShadow bumps_;
    float diffuse_chance_ = 0;
    float albedo_ = 0;
    Vec2 grain_{1, 0};     ///< the way in which the facets are rougher
    Rgb pane_{};           ///< what a thin wall passes
    float pane_gain_ = 0;  ///< makes up for the light that its facets lose; zero if it is clear
    float pane_chance_ = 0;
    Rgb translucent_{};
    float translucent_chance_ = 0;
};

}  // namespace rekindle
