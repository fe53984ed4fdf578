// The arithmetic of single-precision vectors, colours and frames, for path code.
#pragma once

#include "core/math.h"
#include "rekindle/geometry.h"

namespace rekindle {

RK_INLINE Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
RK_INLINE Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
RK_INLINE Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }

RK_INLINE Vec3 splat(float s) { return {s, s, s}; }
RK_INLINE Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
RK_INLINE Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RK_INLINE Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
RK_INLINE Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
RK_INLINE Vec3 operator/(Vec3 a, Vec3 b) {
    return {divide(a.x, b.x), divide(a.y, b.y), divide(a.z, b.z)};
}
RK_INLINE Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
RK_INLINE Vec3 operator/(Vec3 a, float s) { return a * reciprocal(s); }
RK_INLINE Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
RK_INLINE Vec3& operator*=(Vec3& a, Vec3 b) { return a = a * b; }
RK_INLINE Vec3& operator*=(Vec3& a, float s) { return a = a * s; }

/// a·s + b
RK_INLINE Vec3 fma(Vec3 a, float s, Vec3 b) {
    return {fma(a.x, s, b.x), fma(a.y, s, b.y), fma(a.z, s, b.z)};
}

RK_INLINE Vec3 lerp(Vec3 a, Vec3 b, float t) { return fma(b - a, t, a); }
RK_INLINE Vec3 abs(Vec3 a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
RK_INLINE Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
RK_INLINE Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
RK_INLINE float max_component(Vec3 a) { return max(max(a.x, a.y), a.z); }
RK_INLINE float sum(Vec3 a) { return a.x + a.y + a.z; }
RK_INLINE bool is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

RK_INLINE float dot(Vec3 a, Vec3 b) { return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x)); }
RK_INLINE float length(Vec3 a) { return sqrt(dot(a, a)); }
RK_INLINE Vec3 normalize(Vec3 a) { return a / length(a); }

/// Each component is right to 1.5 ulp, even for vectors that are almost parallel.
RK_INLINE Vec3 cross(Vec3 a, Vec3 b) {
    return {difference_of_products(a.y, b.z, a.z, b.y), difference_of_products(a.z, b.x, a.x, b.z),
            difference_of_products(a.x, b.y, a.y, b.x)};
}

RK_INLINE float luminance(Rgb colour) { return dot(colour, {0.212671F, 0.715160F, 0.072169F}); }
RK_INLINE bool is_black(Rgb colour) { return colour.x == 0 && colour.y == 0 && colour.z == 0; }

/// Three axes. `to_local` inverts `to_world` if they are orthonormal.
struct Frame {
    Vec3 x, y, z;

    /// A right-handed frame whose z is the given unit vector (Duff et al. 2017).
    RK_INLINE static Frame around(Vec3 z) {
        const float sign = copysign(1.0F, z.z);
        const float a = -reciprocal(sign + z.z);
        const float b = z.x * z.y * a;
        return {{fma(sign * z.x, z.x * a, 1.0F), sign * b, -sign * z.x},
                {b, fma(z.y, z.y * a, sign), -z.y},
                z};
    }

    /// A right-handed frame whose z is the given unit vector and whose x leans towards `tangent`.
    RK_INLINE static Frame around(Vec3 z, Vec3 tangent) {
        const Vec3 y = cross(z, tangent);
        const float squared_length = dot(y, y);
        if (!(squared_length > 1e-30F && squared_length < infinity)) return around(z);
        const Vec3 unit_y = y / sqrt(squared_length);
        return {cross(unit_y, z), unit_y, z};
    }

    RK_INLINE Vec3 to_local(Vec3 v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
    RK_INLINE Vec3 to_world(Vec3 v) const { return fma(z, v.z, fma(y, v.y, x * v.x)); }
};

/// An axis-aligned box, empty at first.
struct Bounds {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high{-infinity, -infinity, -infinity};

    RK_INLINE void extend(const Bounds& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    RK_INLINE void extend(Vec3 point) { extend(Bounds{point, point}); }
    RK_INLINE bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
    RK_INLINE Vec3 size() const { return high - low; }
    RK_INLINE Vec3 centre() const { return (low + high) * 0.5F; }
};

}  // namespace rekindle
