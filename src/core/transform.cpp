#include <numbers>

#include "core/vector.h"
#include "rekindle/geometry.h"

namespace rekindle {

double radians(double degrees) { return degrees * (std::numbers::pi / 180); }

Transform Transform::translate(Vec3d offset) { return {.origin = offset}; }

Transform Transform::scale(Vec3d factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {}};
}

Transform Transform::rotate(Vec3d axis, double degrees) {
    const Vec3d unit = normalize(axis);
    const double sine = std::sin(radians(degrees));
    const double cosine = std::cos(radians(degrees));
    const auto turn = [&](Vec3d v) {
        return v * cosine + cross(unit, v) * sine + unit * (dot(unit, v) * (1 - cosine));
    };
    return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

Transform Transform::look_at(Vec3d eye, Vec3d target, Vec3d up) {
    const Vec3d forward = normalize(target - eye);
    const Vec3d left = normalize(cross(up, forward));
    return {left, cross(forward, left), forward, eye};
}

Vec3d Transform::normal(Vec3d n) const {
    const Vec3d cofactor = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
    return determinant() < 0 ? -cofactor : cofactor;
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.vector(inner.x), outer.vector(inner.y), outer.vector(inner.z),
            outer.point(inner.origin)};
}

bool is_finite(const Transform& transform) {
    return is_finite(transform.x + transform.y + transform.z + transform.origin);
}

}  // namespace rekindle
