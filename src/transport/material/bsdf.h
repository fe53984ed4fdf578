// How a surface scatters at one point, with the meaning of Mitsuba 3's materials for radiance.
#pragma once

#include "transport/material/principled.h"

namespace rekindle {

/// One leaf of a material, picked at random so that the mean over `u_choice` is the whole material.
/// Directions are unit vectors in scene space that point away from the surface.
template <Features F>
class Bsdf {
public:
    /// `u_choice`, uniform in [0, 1), picks a blend's child, whether a mask lets the path through,
    /// and the lobe that `sample` takes. `feature::none` does not use it.
    RK_INLINE Bsdf(const MaterialsView& materials, uint32_t material, const SurfacePoint& point,
                   Vec3 to_viewer, float u_choice, bool camera_ray = false)
        : leaf_(find_leaf<F>(materials, material, point, to_viewer, u_choice, camera_ray)) {
        if constexpr (has_any(F, feature::glossy)) {
            if (is_glossy()) glossy_ = Glossy<F>(materials, leaf_, point.texture_point());
        }
        if constexpr (has_any(F, feature::principled)) {
            if (is_principled())
                principled_ = Principled<F>(materials, leaf_, point.texture_point());
        }
    }

    /// Whether sampling a light can pay: some lobe faces the viewer, and is neither delta nor
    /// black.
    RK_INLINE bool wants_light() const {
        if (!faces_viewer() || passes_through()) return false;
        if (is_principled()) return true;
        return is_glossy() ? glossy_.wants_light() : !is_black(leaf_.colour);
    }

    /// Leaves out delta lobes.
    RK_INLINE BsdfValue evaluate(Vec3 to_light) const {
        if (!faces_viewer() || passes_through()) return {};
        const ShadingFrame<F>& frame = leaf_.frame;
        const Vec3 light = frame.to_local(to_light);
        const BsdfValue lobes = evaluate_locally(light);
        if (!frame.is_tilted()) return lobes;
        const float unshadowed = frame.unshadowed(to_light);
        return {lobes.value * unshadowed, unshadowed > 0 ? lobes.pdf : 0};
    }

    /// Picks the path's next direction. Passing through a mask is a delta lobe.
    RK_INLINE BsdfSample sample(Vec2 u) const {
        const ShadingFrame<F>& frame = leaf_.frame;
        BsdfSample result = sample_locally(u);
        result.direction = frame.to_world(result.direction);
        if (frame.is_tilted()) result.weight *= frame.unshadowed(result.direction);
        return result;
    }

    /// Whether the path has met a hole in a mask.
    RK_INLINE bool passes_through() const {
        return has_any(F, feature::layers) && leaf_.head.kind() == MaterialKind::PassThrough;
    }

private:
    RK_INLINE bool faces_viewer() const { return leaf_.frame.viewer().z > 0; }

    RK_INLINE bool is_glossy() const {
        return has_any(F, feature::glossy) && leaf_.head.kind() >= MaterialKind::Plastic;
    }

    RK_INLINE bool is_principled() const {
        return has_any(F, feature::principled) && leaf_.head.kind() == MaterialKind::Principled;
    }

    RK_INLINE BsdfValue evaluate_locally(Vec3 light) const {
        const Vec3 viewer = leaf_.frame.viewer();
        if constexpr (has_any(F, feature::principled)) {
            if (is_principled()) return principled_.evaluate(viewer, light);
        }
        const float cosine_pdf = max(light.z, 0.0F) * inv_pi;
        return is_glossy() ? glossy_.evaluate(viewer, light)
                           : BsdfValue{leaf_.colour * cosine_pdf, cosine_pdf};
    }

    RK_INLINE BsdfSample sample_locally(Vec2 u) const {
        const Vec3 viewer = leaf_.frame.viewer();
        if (passes_through()) return {-viewer, splat(1), 0, 1};
        if (!faces_viewer()) return {viewer, {}, 0, 1};
        if constexpr (has_any(F, feature::principled)) {
            if (is_principled()) return principled_.sample(viewer, u, leaf_.u_choice);
        }
        if (is_glossy()) return glossy_.sample(viewer, u, leaf_.u_choice);
        const Vec3 light = sample_cosine_hemisphere(u);
        return {light, light.z > 0 ? leaf_.colour : Rgb{}, light.z * inv_pi, 1};
    }

    Leaf<F> leaf_;
    Glossy<F> glossy_;
    Principled<F> principled_;
};

}  // namespace rekindle
