// The Beckmann and GGX distributions of facet normals about z, with Smith's masking.
#pragma once

#include "transport/features.h"
#include "transport/material/error_function.h"
#include "transport/sampling.h"

namespace rekindle {

/// Smoother surfaces are taken to be this rough, as in Mitsuba.
inline constexpr float min_alpha = 1e-4F;

namespace detail {

/// The slope, towards the viewer, of a visible facet of the Beckmann surface with α = 1.
///
/// The slope x has the density (cosine − x·sine)·exp(−x²), up to x = cosine/sine. As a function of
/// b = erf x its integral is concave and almost a parabola, so Newton's method needs few steps.
RK_INLINE float sample_beckmann_slope(float cosine, float sine, float u) {
    const float steepest = divide(cosine, max(sine, 1e-6F));
    const float highest = min(erf(steepest), max_erf);
    const float bump = sine * inv_sqrt_pi;
    const float target = u * fma(cosine, 1 + highest, bump * exp(-steepest * steepest));
    // The first guess is exact for a view from above, and has the right shape for a grazing one.
    float b = fma(lerp(1 - sqrt(1 - u), u, cosine * cosine), 1 + highest, -1.0F);
    float slope = 0;
    RK_UNROLL_ON_CPU
    for (int steps_left = 2; steps_left >= 0; --steps_left) {
        b = clamp(b, -max_erf, highest);
        slope = inverse_erf(b);
        if (steps_left == 0) break;
        const float excess = fma(cosine, 1 + b, fma(bump, exp(-slope * slope), -target));
        b -= divide(excess, max(fma(-slope, sine, cosine), 1e-6F));
    }
    return slope;
}

/// A normal of the Beckmann surface with α = 1 that the unit vector `viewer` sees. It is not unit.
RK_INLINE Vec3 sample_beckmann_normal(Vec3 viewer, Vec2 u) {
    const float sine = sqrt(fma(viewer.x, viewer.x, viewer.y * viewer.y));
    const Vec2 heading = sine > 1e-15F ? Vec2{viewer.x, viewer.y} * reciprocal(sine) : Vec2{1, 0};
    const float along = sample_beckmann_slope(viewer.z, sine, u.x);
    const float across = inverse_erf(clamp(fma(u.y, 2.0F, -1.0F), -max_erf, max_erf));
    return {fma(heading.y, across, -heading.x * along), -fma(heading.x, across, heading.y * along),
            1};
}

/// The same for GGX, whose surface is then a hemisphere. That mirrors the viewer evenly into a
/// spherical cap (Dupuy and Benyoub 2023).
RK_INLINE Vec3 sample_ggx_normal(Vec3 viewer, Vec2 u) {
    return viewer + sample_cone(u, 1 + viewer.z);
}

}  // namespace detail

template <Features F>
struct Microfacets {
    float alpha_u, alpha_v;
    bool beckmann;

    RK_INLINE bool is_beckmann() const { return has_any(F, feature::beckmann) && beckmann; }

    /// D: the facets' area, per unit of surface and of solid angle about the unit vector `facet`.
    RK_INLINE float density(Vec3 facet) const {
        if (!(facet.z > 1e-6F)) return 0;
        const float area = alpha_u * alpha_v;
        const float tilt = fma(facet.x * alpha_v, facet.x * alpha_v, square(facet.y * alpha_u));
        const float height = square(facet.z * area);
        const float inverse = reciprocal(is_beckmann() ? height : height + tilt);
        const float falloff = is_beckmann() ? inv_pi * exp(-tilt * inverse) : inv_pi;
        return falloff * area * (inverse * area) * (inverse * area);
    }

    /// G₁/|cos θ|, where G₁ is the share of the facets turned to `direction` that it sees.
    /// Beckmann's is the rational fit of Walter et al. (2007), as in Mitsuba.
    RK_INLINE float visibility(Vec3 direction) const {
        const float z = abs(direction.z);
        const float spread2 =
            fma(direction.x * alpha_u, direction.x * alpha_u, square(direction.y * alpha_v));
        const float root = sqrt(is_beckmann() ? spread2 : fma(z, z, spread2));
        float numerator = 2;
        float denominator = z + root;
        if (is_beckmann()) {
            const bool masked = z < 1.6F * root;
            numerator = masked ? fma(3.535F, root, 2.181F * z) : 1;
            denominator = masked ? fma(z, fma(2.276F, root, 2.577F * z), spread2) : z;
        }
        return divide(numerator, denominator);
    }

    /// A facet that `viewer`, above the surface, sees. Its density is
    /// density(facet)·visibility(viewer)·dot(viewer, facet).
    RK_INLINE Vec3 sample(Vec3 viewer, Vec2 u) const {
        // Stretching the surface to α = 1 keeps what is visible (Heitz and d'Eon 2014).
        const Vec3 stretched = normalize(Vec3{viewer.x * alpha_u, viewer.y * alpha_v, viewer.z});
        const Vec3 normal = is_beckmann() ? detail::sample_beckmann_normal(stretched, u)
                                          : detail::sample_ggx_normal(stretched, u);
        return normalize(Vec3{normal.x * alpha_u, normal.y * alpha_v, max(normal.z, 1e-12F)});
    }
};

}  // namespace rekindle
