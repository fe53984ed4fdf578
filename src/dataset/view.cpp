#include "dataset/view.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "rekindle/error.h"
#include "scene/scene_space.h"

namespace rekindle {
namespace {

Intrinsics intrinsics_of(const CameraDescription& camera, ImageSize size) {
    const Vec2 pixel = SceneSpace{}.camera(camera, size.width, size.height, {}).pixel_size;
    const double focal = -length(camera.to_world.z) / pixel.x;
    return {size.width,
            size.height,
            focal / length(camera.to_world.x),
            focal / length(camera.to_world.y),
            size.width * (0.5 - camera.shift.x),
            size.height * (0.5 - camera.shift.y)};
}

/// +y, unless another axis is clearly the camera's up. Unless the camera is rolled, its left is
/// level however far it looks down, so an axis along that cannot be up.
Vec3d vertical_axis(const Transform& camera) {
    Vec3d best{0, 1, 0};
    double best_score = -2;
    for (const Vec3d axis : {Vec3d{0, 1, 0}, Vec3d{0, 0, 1}, Vec3d{1, 0, 0}}) {
        const double upness = dot(axis, normalize(camera.y));
        const double score =
            std::abs(upness) - 4 * std::abs(dot(axis, normalize(camera.x))) + 0.5 * axis.y;
        if (score <= best_score) continue;
        best = upness < 0 ? -axis : axis;
        best_score = score;
    }
    return best;
}

}  // namespace

Intrinsics Intrinsics::resized(ImageSize size) const {
    const double scale = double(size.width) / width;
    return {size.width,       size.height,
            focal_x * scale,  focal_y * scale,
            centre_x * scale, (centre_y - 0.5 * height) * scale + 0.5 * size.height};
}

RenderSettings settings_for(const View& view, RenderSettings settings) {
    const auto& [width, height, focal_x, focal_y, centre_x, centre_y] = view.intrinsics;
    const Transform& pose = view.to_world;
    settings.size = {width, height};
    settings.crop = {0, 0, width, height};
    settings.camera = {.name = view.name,
                       .to_world = {-normalize(pose.x), normalize(pose.y) * (focal_x / focal_y),
                                    -normalize(pose.z), pose.origin},
                       .fov_degrees = std::atan(width / (2 * focal_x)) * 360 / std::numbers::pi,
                       .aperture_radius = settings.camera.aperture_radius,
                       .focus_distance = settings.camera.focus_distance,
                       .shift = {float(0.5 - centre_x / width), float(0.5 - centre_y / height)}};
    return settings;
}

std::vector<View> turntable(const RenderSettings& settings, Extent scene,
                            std::optional<Spindle> spindle, uint32_t count) {
    const CameraDescription& camera = settings.camera;
    if (camera.projection != Projection::Perspective) {
        throw OptionError(
            "`turntable`: the scene's camera is orthographic, which transforms.json cannot "
            "describe");
    }
    const Intrinsics intrinsics = intrinsics_of(camera, settings.size);
    const Transform& own = camera.to_world;
    Transform first{-normalize(own.x), normalize(own.y), -normalize(own.z), own.origin};
    const double depth = std::max(dot(first.origin - scene.centre, first.z), 0.0);
    const auto [pivot, axis] =
        spindle.value_or(Spindle{first.origin - first.z * depth, vertical_axis(own)});
    if (camera.name == "auto" && !spindle && length(scene.size) > 0) {
        // That camera frames the model from one side. This distance does so from all.
        const double slope = std::min(intrinsics.width / intrinsics.focal_x,
                                      intrinsics.height / intrinsics.focal_y) /
                             2;
        first.origin = pivot + first.z * (length(scene.size) / 2 / std::sin(std::atan(slope)));
    }

    std::vector<View> views;
    for (uint32_t step = 0; step < count; ++step) {
        const Transform turn = Transform::translate(pivot) *
                               Transform::rotate(axis, 360.0 * step / count) *
                               Transform::translate(-pivot);
        views.push_back({numbered_view(step), ".png", turn * first, intrinsics});
    }
    return views;
}

std::string numbered_view(size_t index) { return fmt::format("view_{:04}", index); }

}  // namespace rekindle
