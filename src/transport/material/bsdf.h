// How a surface scatters at one point, for radiance.
#pragma once

#include "transport/material/glossy.h"
#include "transport/material/leaves.h"

namespace rekindle {

namespace detail {

/// `Own` lobes for a leaf that is one of `Materials`, and `Other` lobes for any other. In a kernel
/// that lacks the feature `Needs`, only the other lobes are left.
template <Features F, class Materials, Features Needs, Scatters<F> Own, Scatters<F> Other>
class EitherLobes {
public:
    RK_INLINE EitherLobes(const MaterialsView& materials, const Leaf<F>& leaf,
                          const SurfacePoint& point)
        : kind_(leaf.head.kind()), other_(materials, leaf, point) {
        if constexpr (compiled) {
            if (is_own()) own_ = Own(materials, leaf, point);
        }
    }

    RK_INLINE bool wants_light() const {
        if constexpr (compiled) {
            if (is_own()) return own_.wants_light();
        }
        return other_.wants_light();
    }

    RK_INLINE BsdfValue evaluate(Vec3 viewer, Vec3 light) const {
        if constexpr (compiled) {
            if (is_own()) return own_.evaluate(viewer, light);
        }
        return other_.evaluate(viewer, light);
    }

    RK_INLINE BsdfSample sample(Vec3 viewer, Vec2 u, float u_lobe) const {
        if constexpr (compiled) {
            if (is_own()) return own_.sample(viewer, u, u_lobe);
        }
        return other_.sample(viewer, u, u_lobe);
    }

    RK_INLINE float picked_width(float u_lobe) const {
        if constexpr (compiled && requires { own_.picked_width(u_lobe); }) {
            if (is_own()) return own_.picked_width(u_lobe);
        }
        return compiled && is_own() ? 0 : other_.picked_width(u_lobe);
    }

    RK_INLINE Rgb clear_share() const {
        if constexpr (compiled && requires { own_.clear_share(); }) {
            if (is_own()) return own_.clear_share();
        }
        if constexpr (requires { other_.clear_share(); }) {
            if (!(compiled && is_own())) return other_.clear_share();
        }
        return {};
    }

private:
    static constexpr bool compiled = has_all(F, Needs);

    RK_INLINE bool is_own() const { return is_kind(kind_, Materials{}); }

    uint32_t kind_;
    Other other_;
    Own own_;
};

/// The lobes of any leaf: those of the list in turn, then the glossy ones, and otherwise diffuse.
template <Features F, class List = SeparateLeaves>
struct AnyLobes {
    using Type = EitherLobes<F, GlossyLeaves, feature::glossy, GlossyLobes<F>, Diffuse::Lobes<F>>;
};

template <Features F, class First, class... Rest>
struct AnyLobes<F, MaterialList<First, Rest...>> {
    using Type =
        EitherLobes<F, MaterialList<First>, First::needs, typename First::template Lobes<F>,
                    typename AnyLobes<F, MaterialList<Rest...>>::Type>;
};

}  // namespace detail

/// One leaf of a material, picked at random so that the mean over `u_choice` is the whole material.
/// Directions are unit vectors in scene space that point away from the surface.
template <Features F>
class Bsdf {
public:
    RK_INLINE Bsdf(const MaterialsView& materials, const Leaf<F>& leaf, const SurfacePoint& point)
        : leaf_(leaf), lobes_(materials, leaf_, point) {}

    /// `u_choice`, uniform in [0, 1), picks a blend's child, whether a mask lets the path through,
    /// and the lobe that `sample` takes. `feature::none` does not use it.
    RK_INLINE Bsdf(const MaterialsView& materials, uint32_t material, const SurfacePoint& point,
                   Vec3 to_viewer, float u_choice, bool camera_ray = false)
        : Bsdf(materials, find_leaf<F>(materials, material, point, to_viewer, u_choice, camera_ray),
               point) {}

    /// Whether sampling a light can pay: some lobe faces the viewer, and is neither delta nor
    /// black.
    RK_INLINE bool wants_light() const {
        if (!faces_viewer() || passes_through()) return false;
        return lobes_.wants_light();
    }

    /// Leaves out delta lobes.
    RK_INLINE BsdfValue evaluate(Vec3 to_light) const {
        if (!faces_viewer() || passes_through()) return {};
        const ShadingFrame<F>& frame = leaf_.frame;
        const BsdfValue lobes = lobes_.evaluate(frame.viewer(), frame.to_local(to_light));
        if (!frame.is_tilted()) return lobes;
        const float unshadowed = frame.unshadowed(to_light);
        return {lobes.value * unshadowed, unshadowed > 0 ? lobes.pdf : 0};
    }

    /// Picks the path's next direction. Passing through a mask is a delta lobe.
    RK_INLINE BsdfSample sample(Vec2 u) const {
        const ShadingFrame<F>& frame = leaf_.frame;
        BsdfSample result = sample_locally(u);
        result.direction = frame.to_world(result.direction);
        if (frame.is_tilted() && !passes_through())
            result.weight *= frame.unshadowed(result.direction);
        return result;
    }

    /// Of the lobe that `sample` takes: see `diffuse_width`.
    RK_INLINE float picked_width() const {
        return !faces_viewer() || passes_through() ? 0 : lobes_.picked_width(leaf_.u_choice);
    }

    RK_INLINE const Leaf<F>& leaf() const { return leaf_; }

    /// Whether the path has met a hole in a mask.
    RK_INLINE bool passes_through() const {
        return has_any(F, feature::layers) && is_kind<PassThrough>(leaf_.head.kind());
    }

    /// Whether a sample goes straight through a clear pane, as a shadow ray would.
    RK_INLINE bool passes_pane(const BsdfSample& next) const {
        if (is_clear_thin_glass()) return dot(next.direction, normal()) < 0;
        return has_any(F, feature::pbr_layers) && is_kind<Pbr>(leaf_.head.kind()) && next.pdf == 0;
    }

    /// The light that passes through a hole or a clear pane.
    RK_INLINE Rgb clear_share() const {
        if (passes_through()) return splat(1);
        if (is_clear_thin_glass() && faces_viewer()) return ThinDielectric::transmittance(leaf_);
        return has_any(F, feature::pbr_layers) && faces_viewer() ? lobes_.clear_share() : Rgb{};
    }

    /// Whether light from this direction has come through the surface.
    RK_INLINE bool crosses(Vec3 to_light) const {
        return !only_reflects() && dot(to_light, normal()) < 0;
    }

    /// The shading normal, on the viewer's side if the material `wants_light`.
    RK_INLINE Vec3 normal() const { return leaf_.frame.normal(); }

    /// Whether its kind is known to take no light from behind.
    RK_INLINE bool only_reflects() const {
        if (has_any(F, feature::pbr) && is_kind<Pbr>(leaf_.head.kind())) {
            return !leaf_.head.is(material_flag::transmits);
        }
        return is_kind<Diffuse, Plastic, Conductor>(leaf_.head.kind());
    }

private:
    RK_INLINE bool faces_viewer() const { return leaf_.frame.viewer().z > 0; }

    RK_INLINE bool is_clear_thin_glass() const {
        return has_any(F, feature::media) && is_kind<ThinDielectric>(leaf_.head.kind()) &&
               leaf_.head.is(material_flag::clear_pane);
    }

    RK_INLINE BsdfSample sample_locally(Vec2 u) const {
        Vec3 viewer = leaf_.frame.viewer();
        if (passes_through()) return {-viewer, splat(1), 0, 1};
        if (!faces_viewer()) return {viewer, {}, 0, 1};
        return lobes_.sample(viewer, u, leaf_.u_choice);
    }

    Leaf<F> leaf_;
    typename detail::AnyLobes<F>::Type lobes_;
};

}  // namespace rekindle
