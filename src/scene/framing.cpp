#include "scene/framing.h"

#include <algorithm>
#include <numbers>

#include "scene/extremes.h"

namespace rekindle {
namespace {

constexpr double framing_degrees = 40;
constexpr double frame_margin = 1.02;

bool has_lamp(const SceneDescription& scene) {
    return std::ranges::any_of(Layout(scene).shapes, [](const PlacedShape& placed) {
        return placed.shape->radiance.has_value();
    });
}

Vec3d direction_to_eye(const SceneDescription& scene, Vec3d size) {
    const double narrower = std::min(size.x, size.y);
    const bool room = has_lamp(scene) && narrower > 0.2 * size.z;
    const bool picture = size.z < 0.05 * narrower;
    return room || picture ? Vec3d{0, 0, 1} : normalize(Vec3d{0.5, 0.5, 1});
}

}  // namespace

Extent extent_of(const SceneDescription& scene) {
    const Box3d box = box_around(Layout(scene));
    if (box.empty()) return {};
    return {(box.low + box.high) * 0.5, box.high - box.low};
}

bool emits_light(const SceneDescription& scene) {
    return scene.sky || !scene.lights.empty() || has_lamp(scene);
}

CameraDescription framing_camera(const SceneDescription& scene) {
    const Extent extent = extent_of(scene);
    const Vec3d back = direction_to_eye(scene, extent.size);
    Transform view = Transform::look_at({}, -back, {0, 1, 0});

    // Back away until every point is inside the square that any aspect ratio shows.
    const double slope = std::tan(radians(framing_degrees / 2)) / frame_margin;
    double distance = 0;
    for_each_extreme(Layout(scene), [&](Vec3d point) {
        const Vec3d offset = point - extent.centre;
        const double aside = std::max(std::abs(dot(offset, view.x)), std::abs(dot(offset, view.y)));
        distance = std::max(distance, dot(offset, back) + aside / slope);
    });
    if (distance == 0) distance = 1;
    view.origin = extent.centre + back * distance;
    return {.name = "auto",
            .to_world = view,
            .fov_degrees = framing_degrees,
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
