#include "viewer/orbit_camera.h"

#include <algorithm>

namespace rekindle::viewer {
namespace {

constexpr double steepest = 1.56;  // radians above or below the horizon

Vec3d upright_axis(const Transform& camera) {
    const Vec3d left = normalize(camera.x);
    const Vec3d up = normalize(camera.y);
    for (const Vec3d axis : {Vec3d{0, 1, 0}, Vec3d{0, 0, 1}, Vec3d{1, 0, 0}}) {
        const double rise = dot(axis, up);
        if (std::abs(dot(axis, left)) < 1e-3 && std::abs(rise) > 0.1)
            return rise > 0 ? axis : -axis;
    }
    return up;
}

Vec3d rounded(Vec3d point, double decimals) {
    const double steps = std::pow(10, decimals);
    const auto round = [&](double value) { return std::round(value * steps) / steps + 0.0; };
    return {round(point.x), round(point.y), round(point.z)};
}

}  // namespace

OrbitCamera::OrbitCamera(const Transform& to_world, double pivot_distance)
    : eye_(to_world.origin),
      forward_(normalize(to_world.z)),
      up_(upright_axis(to_world)),
      distance_(pivot_distance),
      first_distance_(pivot_distance) {}

void OrbitCamera::orbit(double right, double down) {
    const Vec3d centre = pivot();
    turn(right, down);
    eye_ = centre - forward_ * distance_;
}

void OrbitCamera::turn(double right, double down) {
    const double pitch = std::clamp(std::asin(dot(forward_, up_)) - down, -steepest, steepest);
    const Vec3d side = this->right();
    const Vec3d level = cross(up_, side) * std::cos(right) + side * std::sin(right);
    forward_ = level * std::cos(pitch) + up_ * std::sin(pitch);
}

void OrbitCamera::slide(Vec3d offset) {
    eye_ = eye_ + Transform{right(), cross(right(), forward_), forward_, {}}.vector(offset);
}

void OrbitCamera::dolly(double factor) {
    const Vec3d centre = pivot();
    set_distance(distance_ * factor);
    eye_ = centre - forward_ * distance_;
}

void OrbitCamera::set_distance(double distance) {
    constexpr double range = 1e6;
    distance_ = std::clamp(distance, first_distance_ / range, first_distance_ * range);
}

double OrbitCamera::frame(const BoundingBox& box, double across, double upwards) {
    constexpr double margin = 1.05;
    double distance = 0;
    double half_width = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const auto half = [&](int axis) { return box.size()[axis] * ((corner >> axis & 1) - 0.5); };
        const Vec3d offset{half(0), half(1), half(2)};
        const double aside =
            margin * std::max(std::abs(dot(offset, right())),
                              std::abs(dot(offset, cross(right(), forward_))) * across / upwards);
        half_width = std::max(half_width, aside);
        distance = std::max(distance, aside / across - margin * dot(offset, forward_));
    }
    if (distance > 0) first_distance_ = distance_ = distance;
    eye_ = box.centre() - forward_ * distance_;
    return half_width;
}

LookAt OrbitCamera::look_at() const {
    const double decimals = std::max(0.0, 5 - std::floor(std::log10(distance_)));
    return {rounded(eye_, decimals), rounded(pivot(), decimals), rounded(up_, 6)};
}

}  // namespace rekindle::viewer
