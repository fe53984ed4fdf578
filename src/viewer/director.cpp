#include "viewer/director.h"

#include <fmt/core.h>

#include <algorithm>

#include "import/text.h"

namespace rekindle::viewer {
namespace {

/// Enough digits for any picture, and few enough for a command that people read.
double tidy(double value) { return std::stod(fmt::format("{:.5g}", value)); }

void copy_camera(const SceneArguments& from, SceneArguments& shot) {
    shot.look_at = from.look_at;
    shot.options.look_at = from.options.look_at;
    shot.options.camera = from.options.camera;
    shot.options.fov_degrees = from.options.fov_degrees;
    shot.options.view_width = from.options.view_width;
    shot.options.aperture_radius = from.options.aperture_radius;
    shot.options.focus_distance = from.options.focus_distance;
}

/// Only the camera's options, so that no other can make this fail.
CameraDescription camera_of(const SceneInfo& scene, const SceneArguments& shot) {
    SceneArguments plain;
    copy_camera(shot, plain);
    SceneDescription cameras;
    cameras.cameras = scene.outline.cameras;
    return resolve_settings(cameras, plain.options).camera;
}

}  // namespace

Director::Director(Request first)
    : request(std::move(first)), fixed_size(request.shot.options.size) {}

void Director::adopt(std::shared_ptr<const SceneInfo> scene) {
    const bool same_file = scene_ != nullptr && scene_->arguments.scene == scene->arguments.scene;
    scene_ = std::move(scene);
    const SceneArguments& opened = scene_->arguments;
    request.scene = scene_->serial;
    request.shot.scene = opened.scene;
    request.shot.import = opened.import;
    request.shot.sky_map = opened.sky_map;
    if (!same_file) return reset_view();
    try {
        const Transform view = camera().to_world;
        if (request.shot.look_at.empty()) rig_ = Rig(view, rig_.distance());
    } catch (const OptionError&) {  // the camera is gone, or is of another kind now
        reset_view();
    }
}

SceneArguments Director::arguments_to_open(const std::filesystem::path& file) const {
    const std::string extension = lower_case(file.extension().string());
    SceneArguments arguments = scene_->arguments;
    if (extension == ".exr" || extension == ".hdr") {
        arguments.sky_map = file;
    } else if (file != arguments.scene) {
        arguments.scene = file;
        arguments.import = {};
        arguments.sky_map.reset();
        copy_camera({}, arguments);
    }
    return arguments;
}

void Director::fit(ImageSize view) {
    const SceneSettings& own = scene_->outline.settings;
    if (own.width && own.height) {
        const double scale =
            std::min(double(view.width) / *own.width, double(view.height) / *own.height);
        view = {int(std::lround(*own.width * scale)), int(std::lround(*own.height * scale))};
    }
    Options& options = request.shot.options;
    options.size =
        fixed_size.value_or(ImageSize{std::max(view.width, 1), std::max(view.height, 1)});
    options.crop.reset();
    if (own.crop) options.crop = Crop{0, 0, options.size->width, options.size->height};
}

CameraDescription Director::camera() const { return camera_of(*scene_, request.shot); }

double Director::half_width() const {
    const auto [width, height] = size();
    const Camera lens = SceneSpace{}.camera(camera(), width, height, {});
    return -0.5 * lens.pixel_size.x * width * length(lens.axes.x);
}

double Director::fov_degrees() const { return 2 * std::atan(half_width()) / radians(1); }

void Director::orbit(double right, double down) {
    rig_.orbit(right, down);
    moved();
}

void Director::turn(double right, double down) {
    rig_.turn(right, down);
    moved();
}

void Director::pan(double right, double down) {
    const double width = 2 * half_width() * (orthographic() ? 1 : rig_.distance());
    rig_.slide(Vec3d{-right, down, 0} * width);
    moved();
}

void Director::zoom(double factor) {
    if (orthographic()) {
        const double distance = rig_.distance();
        request.shot.options.view_width =
            tidy(std::clamp(2 * half_width() * factor, 1e-6 * distance, 1e6 * distance));
        return;
    }
    rig_.dolly(factor);
    moved();
}

void Director::fly(Vec3d offset) {
    rig_.slide(offset * rig_.distance());
    moved();
}

void Director::set_fov(double degrees) {
    if (!orthographic()) request.shot.options.fov_degrees = tidy(std::clamp(degrees, 1.0, 160.0));
}

void Director::set_aperture(double share) {
    if (orthographic()) return;
    Options& options = request.shot.options;
    if (camera().aperture_radius == 0)
        options.focus_distance = tidy(focus_.value_or(rig_.distance()));
    options.aperture_radius = tidy(share * camera().focus_distance);
}

void Director::focus(double depth) {
    rig_.set_distance(depth);
    focus_ = depth;
    if (!orthographic() && camera().aperture_radius > 0)
        request.shot.options.focus_distance = tidy(depth);
}

void Director::frame_all() {
    const double across = orthographic() ? 0.5 : half_width();
    const double half = rig_.frame(scene_->extent, across, across * size().height / size().width);
    if (orthographic() && half > 0) request.shot.options.view_width = tidy(2 * half);
    moved();
    focus(rig_.distance());
}

void Director::use_camera(size_t index) {
    SceneArguments chosen;
    if (index > 0) chosen.options.camera = std::to_string(index);
    take_camera(chosen, scene_->pivots.at(index));
}

void Director::reset_view() { take_camera(scene_->arguments, scene_->pivots.back()); }

void Director::take_camera(const SceneArguments& from, double pivot) {
    copy_camera(from, request.shot);
    rig_ = Rig(camera().to_world, pivot);
    focus_.reset();
}

}  // namespace rekindle::viewer
