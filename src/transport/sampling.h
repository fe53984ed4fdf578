// Maps from the unit square to the domains that paths sample.
#pragma once

#include "core/vector.h"

namespace rekindle {

/// Uniform on the unit disk, by the concentric map, which keeps strata compact.
RK_INLINE Vec2 sample_disk(Vec2 u) {
    const float x = fma(u.x, 2.0F, -1.0F);
    const float y = fma(u.y, 2.0F, -1.0F);
    const bool wide = abs(x) > abs(y);
    const float radius = wide ? x : y;
    if (radius == 0) return {0, 0};
    const SinCos angle = sincos_turns(divide(0.125F * (wide ? y : x), radius));
    return wide ? Vec2{angle.cos, angle.sin} * radius : Vec2{angle.sin, angle.cos} * radius;
}

/// The pair that `sample_disk` maps to a point of the disk.
RK_INLINE Vec2 square_from_disk(Vec2 point) {
    const bool wide = abs(point.x) > abs(point.y);
    const float larger = wide ? point.x : point.y;
    const float radius = sqrt(fma(point.x, point.x, point.y * point.y));
    const float along = fma(copysign(radius, larger), 0.5F, 0.5F);
    const float across =
        fma(radius * atan2(wide ? point.y : point.x, abs(larger)), 2 * inv_pi, 0.5F);
    return wide ? Vec2{along, across} : Vec2{across, along};
}

/// A direction above the xy plane, with density z/π.
RK_INLINE Vec3 sample_cosine_hemisphere(Vec2 u) {
    const Vec2 p = sample_disk(u);
    return {p.x, p.y, safe_sqrt(fma(-p.x, p.x, fma(-p.y, p.y, 1.0F)))};
}

/// Uniform in the cone about z of solid angle 2π·height, where height = 1 − cos(half angle).
RK_INLINE Vec3 sample_cone(Vec2 u, float height) {
    const float drop = u.x * height;
    const float radius = safe_sqrt(drop * (2 - drop));
    const SinCos angle = sincos_turns(u.y);
    return {radius * angle.cos, radius * angle.sin, 1 - drop};
}

RK_INLINE Vec3 sample_sphere(Vec2 u) { return sample_cone(u, 2); }

/// The weights of a triangle's second and third corners, for a uniform point on it. The square is
/// squeezed along its diagonal (Heitz 2019), which keeps strata compact.
RK_INLINE Vec2 sample_triangle(Vec2 u) {
    return u.y > u.x ? Vec2{u.x / 2, u.y - u.x / 2} : Vec2{u.x - u.y / 2, u.y / 2};
}

/// True with probability `chance`. It stretches the part of [0, 1) that `u` fell in to the whole.
RK_INLINE bool choose(float chance, float& u) {
    const bool chosen = u < chance;
    u = min(divide(chosen ? u : u - chance, chosen ? chance : 1 - chance), below_one);
    return chosen;
}

}  // namespace rekindle
