#include "viewer/camera_controller.h"

#include <fmt/core.h>

#include <algorithm>

#include "rekindle/error.h"

namespace rekindle::viewer {
namespace {

/// Enough digits for any picture, and few enough for a command that people read.
double tidy(double value) { return std::stod(fmt::format("{:.5g}", value)); }

void copy_camera(const RenderRequest& from, RenderRequest& render) {
    render.options.look_at = from.options.look_at;
    render.options.camera = from.options.camera;
    render.options.fov_degrees = from.options.fov_degrees;
    render.options.view_width = from.options.view_width;
    render.options.aperture_radius = from.options.aperture_radius;
    render.options.focus_distance = from.options.focus_distance;
}

bool is_sky_map(const std::filesystem::path& file) {
    std::string extension = file.extension();
    for (char& letter : extension) letter = char(std::tolower(uint8_t(letter)));
    return extension == ".exr" || extension == ".hdr";
}

}  // namespace

CameraController::CameraController(Request first)
    : request(std::move(first)), fixed_size(request.render.options.size) {}

void CameraController::adopt(std::shared_ptr<const SceneInfo> scene) {
    const bool same_file = scene_ != nullptr && scene_->arguments.scene == scene->arguments.scene;
    scene_ = std::move(scene);
    const RenderRequest& opened = scene_->arguments;
    request.scene = scene_->serial;
    request.render.scene = opened.scene;
    request.render.load = opened.load;
    request.edits.clear();
    if (!same_file) return reset_view();
    try {
        const Transform view = camera().to_world;
        if (!request.render.options.look_at)
            orbit_camera_ = OrbitCamera(view, orbit_camera_.distance());
    } catch (const OptionError&) {  // the camera is gone, or is of another kind now
        reset_view();
    }
}

RenderRequest CameraController::arguments_to_open(const std::filesystem::path& file) const {
    RenderRequest arguments = scene_->arguments;
    if (is_sky_map(file)) {
        arguments.load.sky_map = file;
    } else if (file != arguments.scene) {
        arguments.scene = file;
        arguments.load = {};
        copy_camera({}, arguments);
    }
    return arguments;
}

void CameraController::fit(ImageSize view) {
    const SceneSettings& own = scene_->outline.settings;
    if (own.width && own.height) {
        const double scale =
            std::min(double(view.width) / *own.width, double(view.height) / *own.height);
        view = {int(std::lround(*own.width * scale)), int(std::lround(*own.height * scale))};
    }
    Options& options = request.render.options;
    options.size =
        fixed_size.value_or(ImageSize{std::max(view.width, 1), std::max(view.height, 1)});
    options.crop.reset();
    if (own.crop) options.crop = Crop{0, 0, options.size->width, options.size->height};
}

CameraDescription CameraController::camera() const {
    return camera_for(scene_->outline, request.render.options);
}

double CameraController::half_width() const { return half_view_width(camera(), size()); }

double CameraController::fov_degrees() const { return 2 * std::atan(half_width()) / radians(1); }

void CameraController::orbit(double right, double down) {
    orbit_camera_.orbit(right, down);
    moved();
}

void CameraController::turn(double right, double down) {
    orbit_camera_.turn(right, down);
    moved();
}

void CameraController::pan(double right, double down) {
    const double width = 2 * half_width() * (orthographic() ? 1 : orbit_camera_.distance());
    orbit_camera_.slide(Vec3d{-right, down, 0} * width);
    moved();
}

void CameraController::zoom(double factor) {
    if (orthographic()) {
        const double distance = orbit_camera_.distance();
        request.render.options.view_width =
            tidy(std::clamp(2 * half_width() * factor, 1e-6 * distance, 1e6 * distance));
        return;
    }
    orbit_camera_.dolly(factor);
    moved();
}

void CameraController::fly(Vec3d offset) {
    orbit_camera_.slide(offset * orbit_camera_.distance());
    moved();
}

void CameraController::set_fov(double degrees) {
    if (!orthographic()) request.render.options.fov_degrees = tidy(std::clamp(degrees, 1.0, 160.0));
}

void CameraController::set_aperture(double share) {
    if (orthographic()) return;
    Options& options = request.render.options;
    if (camera().aperture_radius == 0)
        options.focus_distance = tidy(focus_.value_or(orbit_camera_.distance()));
    options.aperture_radius = tidy(share * camera().focus_distance);
}

void CameraController::focus(double depth) {
    orbit_camera_.set_distance(depth);
    focus_ = depth;
    if (!orthographic() && camera().aperture_radius > 0)
        request.render.options.focus_distance = tidy(depth);
}

void CameraController::frame_all() {
    const double across = orthographic() ? 0.5 : half_width();
    const double half =
        orbit_camera_.frame(scene_->bounds, across, across * size().height / size().width);
    if (orthographic() && half > 0) request.render.options.view_width = tidy(2 * half);
    moved();
    focus(orbit_camera_.distance());
}

void CameraController::use_camera(size_t index) {
    RenderRequest chosen;
    if (index > 0) chosen.options.camera = std::to_string(index);
    take_camera(chosen, scene_->pivots.at(index));
}

void CameraController::reset_view() { take_camera(scene_->arguments, scene_->pivots.back()); }

void CameraController::take_camera(const RenderRequest& from, double pivot) {
    copy_camera(from, request.render);
    orbit_camera_ = OrbitCamera(camera().to_world, pivot);
    focus_.reset();
}

}  // namespace rekindle::viewer
