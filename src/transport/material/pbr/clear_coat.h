// `KHR_materials_clearcoat`: a varnish of index 1.5, with a roughness and a normal of its own.
#pragma once

#include "transport/material/contract.h"
#include "transport/material/pbr/albedo_table.h"
#include "transport/material/pbr/facets.h"
#include "transport/material/pbr/parameters.h"

namespace rekindle {

inline constexpr float clear_coat_eta = 1.5F;

/// Directions are in the frame of the base.
class ClearCoat {
public:
    /// Returns the share of the light that it reflects.
    template <Features F>
    RK_INLINE float apply(const MaterialsView& materials, const PbrParameters<F>& at,
                          const Leaf<F>& leaf, const SurfacePoint& point) {
        const Vec3 to_viewer = leaf.frame.to_world(leaf.frame.viewer());
        const Vec3 ground = point.geometric_normal;
        const float side = dot(to_viewer, ground) < 0 ? -1.0F : 1.0F;
        const Vec3 mapped =
            mapped_normal(point, at.colour(PbrPart::CoatNormal), at.layers->coat_normal_scale);
        normal_ = leaf.frame.to_local(
            mended_normal(facet_along(mapped) * side, ground * side, to_viewer));

        const float roughness = at.share(PbrPart::CoatRoughness);
        alpha_ = PbrFacets::of(roughness).alpha_v;
        const FacetAlbedo albedo(materials.albedo_tables + at.layers->coat_table,
                                 dot(normal_, leaf.frame.viewer()), roughness);
        const Rgb head_on = splat(head_on_reflectance(clear_coat_eta));
        weight_ = at.share(PbrPart::Coat) * albedo.compensation(head_on, splat(1)).x;
        return min(weight_ * albedo.reflected(head_on, splat(1)).x, 1.0F);
    }

    RK_INLINE BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        const Frame frame = Frame::around(normal_);
        const Vec3 from = frame.to_local(viewer);
        const Vec3 to = frame.to_local(light);
        if (!(from.z > 0 && to.z > 0)) return {};
        const Vec3 facet = facet_along(from + to);
        const float pdf = facets().mirror_pdf(from, facet);
        const float reflectance = fresnel_dielectric(dot(from, facet), clear_coat_eta).reflectance;
        return {splat(weight_ * reflectance * pdf * facets().unmasked(from, to)), pdf};
    }

    /// A direction, or zero if there is none.
    RK_INLINE Vec3 sample(Vec3 viewer, Vec2 u) const {
        const Frame frame = Frame::around(normal_);
        const Vec3 from = frame.to_local(viewer);
        const Vec3 to = reflect(from, facets().sample(from, u));
        return from.z > 0 && to.z > 0 ? frame.to_world(to) : Vec3{};
    }

private:
    RK_INLINE PbrFacets facets() const { return {{alpha_, alpha_, false}}; }

    Vec3 normal_{};
    float alpha_ = 0;
    float weight_ = 0;
};

}  // namespace rekindle
