#include "import/staging.h"

#include <algorithm>
#include <numbers>

namespace rekindle {
namespace {

constexpr double fov_degrees = 40;
constexpr double margin = 1.02;

/// Calls `visit` with points whose convex hull holds every shape.
template <typename Visit>
void for_each_extreme(const SceneDescription& scene, Visit visit) {
    const auto visit_box = [&](const Transform& to_world, double depth) {
        for (const double x : {-1, 1}) {
            for (const double y : {-1, 1}) {
                for (const double z : {-depth, depth}) visit(to_world.point({x, y, z}));
            }
        }
    };
    for (const Shape& shape : scene.shapes) {
        if (const auto* mesh = std::get_if<Mesh>(&shape.geometry)) {
            for (const Vec3d position : mesh->positions) visit(position);
        } else if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) {
            visit_box(sphere->to_world, 1);
        } else {
            visit_box(std::get<Disk>(shape.geometry).to_world, 0);
        }
    }
}

Vec3d direction_to_eye(const SceneDescription& scene, Vec3d size) {
    const bool has_lamp =
        std::ranges::any_of(scene.shapes, [](const Shape& shape) { return bool(shape.radiance); });
    const double narrower = std::min(size.x, size.y);
    const bool room = has_lamp && narrower > 0.2 * size.z;
    const bool picture = size.z < 0.05 * narrower;
    return room || picture ? Vec3d{0, 0, 1} : normalize(Vec3d{0.5, 0.5, 1});
}

}  // namespace

Extent extent_of(const SceneDescription& scene) {
    if (scene.shapes.empty()) return {};
    constexpr double far = std::numeric_limits<double>::infinity();
    Vec3d low{far, far, far};
    Vec3d high = -low;
    for_each_extreme(scene, [&](Vec3d p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    });
    return {(low + high) * 0.5, high - low};
}

bool emits_light(const SceneDescription& scene) {
    return scene.sky || !scene.lights.empty() ||
           std::ranges::any_of(scene.shapes,
                               [](const Shape& shape) { return bool(shape.radiance); });
}

CameraDescription framing_camera(const SceneDescription& scene) {
    const Extent extent = extent_of(scene);
    const Vec3d back = direction_to_eye(scene, extent.size);
    Transform view = Transform::look_at({}, -back, {0, 1, 0});

    // Back away until every point is inside the square that any aspect ratio shows.
    const double slope = std::tan(radians(fov_degrees / 2)) / margin;
    double distance = 0;
    for_each_extreme(scene, [&](Vec3d point) {
        const Vec3d offset = point - extent.centre;
        const double aside = std::max(std::abs(dot(offset, view.x)), std::abs(dot(offset, view.y)));
        distance = std::max(distance, dot(offset, back) + aside / slope);
    });
    if (distance == 0) distance = 1;
    view.origin = extent.centre + back * distance;
    return {.name = "auto",
            .to_world = view,
            .fov_degrees = fov_degrees,
            .fov_axis = FovAxis::Smaller,
            .focus_distance = distance};
}

void add_studio_sky(SceneDescription& scene) {
    constexpr int width = 32;
    constexpr int height = 16;
    const Vec3d brightest = normalize(Vec3d{-0.3, 1, 0.5});
    std::vector<float> values;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const double theta = std::numbers::pi * (row + 0.5) / height;
            const double phi = 2 * std::numbers::pi * (column + 0.5) / width;
            const Vec3d direction{std::sin(theta) * std::sin(phi), std::cos(theta),
                                  -std::sin(theta) * std::cos(phi)};
            const double cosine = std::max(dot(direction, brightest), 0.0);
            values.insert(values.end(), 3, float(0.3 + 2.4 * cosine * cosine));
        }
    }
    scene.sky = Sky{.map = BitmapId(scene.bitmaps.size())};
    scene.bitmaps.push_back({.width = width, .height = height, .values = std::move(values)});
}

}  // namespace rekindle
