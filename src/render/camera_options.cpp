// The camera that options choose and change.
#include <fmt/core.h>

#include "rekindle/error.h"
#include "rekindle/options.h"
#include "scene/framing.h"
#include "scene/scene_space.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

CameraDescription choose_camera(const SceneDescription& scene, const Options& options) {
    if (options.own_camera) {
        PartCheck(scene, {"own_camera"})(*options.own_camera);
        return *options.own_camera;
    }
    const std::string wanted = options.camera.value_or("0");
    const std::vector<CameraDescription> cameras =
        scene.cameras.empty() ? std::vector{framing_camera(scene)} : scene.cameras;
    std::string known;
    for (size_t index = 0; index < cameras.size(); ++index) {
        const CameraDescription& camera = cameras[index];
        if (wanted == std::to_string(index) || (!wanted.empty() && wanted == camera.name))
            return camera;
        known += fmt::format("{}{}", index > 0 ? ", " : "", index);
        if (!camera.name.empty()) known += fmt::format(" ({})", camera.name);
    }
    if (wanted == "auto") return framing_camera(scene);
    throw OptionError(
        fmt::format("`camera`: the scene has no camera '{}'; it has {}", wanted, known));
}

}  // namespace

CameraDescription camera_for(const SceneDescription& scene, const Options& options) {
    CameraDescription camera = choose_camera(scene, options);
    const bool orthographic = camera.projection == Projection::Orthographic;
    if (options.look_at) {
        const Transform& old = camera.to_world;
        const Vec3d extent = orthographic ? Vec3d{length(old.x), length(old.y), 1} : Vec3d{1, 1, 1};
        const auto& [eye, target, up] = *options.look_at;
        camera.to_world = Transform::look_at(eye, target, up) * Transform::scale(extent);
    }
    if (options.fov_degrees) {
        if (orthographic) throw OptionError("`fov`: the scene's camera is orthographic");
        camera.fov_degrees = *options.fov_degrees;
        camera.fov_axis = FovAxis::X;
    }
    if (options.view_width) {
        if (!orthographic)
            throw OptionError("`view_width`: the scene's camera is not orthographic");
        const double factor = *options.view_width / (2 * length(camera.to_world.x));
        camera.to_world = camera.to_world * Transform::scale({factor, factor, 1});
    }
    if (options.fov_degrees || options.view_width) camera.aspect_ratio.reset();
    if (orthographic && (options.aperture_radius || options.focus_distance)) {
        throw OptionError("`aperture` and `focus`: the scene's camera is orthographic");
    }
    camera.aperture_radius = options.aperture_radius.value_or(camera.aperture_radius);
    camera.focus_distance = options.focus_distance.value_or(camera.focus_distance);
    return camera;
}

double half_view_width(const CameraDescription& camera, ImageSize size) {
    const Camera lens = SceneSpace{}.camera(camera, size.width, size.height, {});
    return -0.5 * lens.pixel_size.x * size.width * length(lens.axes.x);
}

}  // namespace rekindle
