// The bumps that a normal map stands for shade one another. Without that, a slope that faces a low
// light is bright right up to the surface's own terminator, which then shows as a hard edge.
#pragma once

#include "transport/material/leaf.h"

namespace rekindle {

/// For a matte lobe. Light clears the bumps as on a GGX surface of like slope (Conty Estevez et al.
/// 2019). What does not is scattered again, so only the surface's colour takes any away.
class BumpShadow {
public:
    BumpShadow() = default;

    template <Features F>
    RK_INLINE BumpShadow(const Leaf<F>& leaf, const SurfacePoint& point, Rgb albedo) {
        const float cosine = dot(point.normal, leaf.frame.true_normal());
        const float cos2 = square(cosine);
        // Any other surface follows Mitsuba, in `TiltingFrame::unshadowed`.
        if (!point.mended || !(cos2 < flat_cos2)) return;
        ground_ = leaf.frame.to_local(point.normal * copysign(1.0F, cosine));
        absorbed_ = splat(1) - albedo;
        alpha2_ = bump_alpha2(cos2);
    }

    /// What is left of `colour` for a light in this direction, in the leaf's frame.
    RK_INLINE Rgb dim(Rgb colour, Vec3 light) const {
        if (alpha2_ == 0) return colour;
        const float cos2 = square(max(dot(light, ground_), least_height));
        // Smith's Λ is the mean number of further bounces. Their series has this sum.
        const float bounces = (sqrt(fma(alpha2_, max(reciprocal(cos2) - 1, 0.0F), 1.0F)) - 1) / 2;
        return colour / fma(absorbed_, bounces, splat(1));
    }

private:
    /// Eight bits cannot store a flat normal: the nearest leans by a third of a degree.
    static constexpr float flat_cos2 = 0.9999F;
    /// Light from lower down, or from beneath the horizon, counts as from this height.
    static constexpr float least_height = 0.005F;

    Vec3 ground_{};  ///< the normal without the map, on the viewer's side
    Rgb absorbed_{};
    float alpha2_ = 0;
};

}  // namespace rekindle
