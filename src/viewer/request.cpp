#include "viewer/request.h"

#include <tuple>

#include "flags/spelling.h"

namespace rekindle::viewer {
namespace {

using Group = OptionGroup;

auto sessions_of(const Request& request) {
    return std::tuple(request.scene,
                      flags_for(request.render, {Group::Scene, Group::Image, Group::Scheduling}),
                      request.render.options.adaptive, request.schedulers(), request.edits);
}

std::string camera_flags(const Request& request) {
    return flags_for(request.render, {Group::Camera});
}

std::string look_flags(const Request& request) {
    return flags_for({.options = request.options_of(0)}, {Group::Finishing});
}

auto status_of(const Request& request) {
    const Vec2 cursor = request.cursor.value_or(Vec2{-1, -1});
    return std::tuple(flags_for(request.render, {Group::Stopping}), request.paused,
                      request.minimized, cursor.x, cursor.y, request.cursor_side);
}

}  // namespace

std::vector<const SchedulerKind*> Request::schedulers() const {
    if (race) return {&scheduler_named(racers[0]), &scheduler_named(racers[1])};
    return {&render.options.scheduler_kind()};
}

Options Request::options_of(size_t side) const {
    Options options = render.options;
    if (race) options.scheduler = racers.at(side);
    if (race && options.guide == GuideMode::Auto) options.guide = GuideMode::Off;
    if (race && !options.roulette_depth) options.roulette_depth = 1;
    options.tone_map = look.tone_map;
    options.exposure = look.exposure;
    options.auto_exposure = look.auto_exposure;
    options.denoise = false;
    options.denoiser =
        look.denoiser != Denoiser::None ? std::optional(look.denoiser) : std::nullopt;
    options.layers.assign(look.layer != Layer::Colour ? 1 : 0, look.layer);
    return options;
}

Options with_camera(Options options, const CameraDescription& camera) {
    options.own_camera = camera;
    options.look_at.reset();
    options.fov_degrees = options.view_width = std::nullopt;
    options.aperture_radius = options.focus_distance = std::nullopt;
    return options;
}

Change change_between(const Request& before, const Request& after) {
    if (sessions_of(before) != sessions_of(after)) return Change::Sessions;
    if (camera_flags(before) != camera_flags(after)) return Change::Film;
    if (look_flags(before) != look_flags(after)) return Change::Picture;
    return status_of(before) != status_of(after) ? Change::Status : Change::Nothing;
}

std::string render_command(const Request& request, size_t side, uint32_t samples, uint32_t k,
                           const std::filesystem::path& image) {
    RenderRequest shown = request.render;
    Options& options = shown.options = request.options_of(side);
    options.spp = samples;
    options.noise = options.seconds = options.bias = std::nullopt;
    options.fixed_k = request.schedulers()[side]->cuts_off ? std::optional(k) : std::nullopt;
    shown.device.threads.reset();
    if (shown.load.sky_map) shown.load.sky_map = std::filesystem::absolute(*shown.load.sky_map);
    return "rekindle render " + shell_quote(shown.scene) +
           flags_for(shown, {Group::Image, Group::Scene, Group::Camera, Group::Stopping,
                             Group::Scheduling, Group::Finishing, Group::Device}) +
           " -o " + shell_quote(image) +
           (request.edits.empty() ? "" : "  # without the edits to materials");
}

}  // namespace rekindle::viewer
