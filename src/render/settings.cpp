#include "render/settings.h"

#include <fmt/core.h>

#include "rekindle/error.h"

namespace rekindle {
namespace {

/// Blames the option if it was given, and otherwise the file.
[[noreturn]] void refuse(const SceneDescription& scene, bool by_option, const std::string& cause) {
    if (by_option) throw OptionError(cause);
    throw InputError(scene.file, cause);
}

void resolve_image(const SceneDescription& scene, const Options& options,
                   RenderSettings& settings) {
    const SceneSettings& file = scene.settings;
    const ImageSize own{file.width.value_or(settings.size.width),
                        file.height.value_or(settings.size.height)};
    const auto [width, height] = settings.size = options.size.value_or(own);
    if (width < 1 || height < 1 || width > max_image_side || height > max_image_side) {
        refuse(scene, options.size.has_value(),
               fmt::format("the image is {}x{}, but each side must be 1 to {} pixels", width,
                           height, max_image_side));
    }

    Crop& crop = settings.crop = {0, 0, width, height};
    if (options.crop) {
        crop = *options.crop;
    } else if (file.crop) {  // the same part of the picture, at whatever size
        const auto scaled = [](int pixels, int to, int from) {
            return int(int64_t{pixels} * to / from);
        };
        crop = {scaled(file.crop->x, width, own.width), scaled(file.crop->y, height, own.height),
                std::max(1, scaled(file.crop->width, width, own.width)),
                std::max(1, scaled(file.crop->height, height, own.height))};
    }
    if (crop.x < 0 || crop.y < 0 || crop.width < 1 || crop.height < 1 ||
        crop.width > width - crop.x || crop.height > height - crop.y) {
        refuse(scene, options.crop.has_value(),
               fmt::format("the crop {},{},{},{} does not lie within the {}x{} image", crop.x,
                           crop.y, crop.width, crop.height, width, height));
    }
    if (settings.pixel_count() > max_film_pixels) {
        refuse(scene, options.size || options.crop,
               fmt::format("{}x{} is more than the limit of {} pixels at once; render it in parts "
                           "with --crop",
                           crop.width, crop.height, max_film_pixels));
    }

    settings.filter = file.filter.value_or(settings.filter);
    if (options.filter && *options.filter != settings.filter.kind)
        settings.filter = {*options.filter};
}

void resolve_paths(const SceneDescription& scene, const Options& options,
                   RenderSettings& settings) {
    const SceneSettings& file = scene.settings;
    settings.capped = options.spp || !(options.noise || options.seconds);
    settings.spp =
        settings.capped ? options.spp.value_or(file.spp.value_or(settings.spp)) : max_samples;
    if (settings.spp < 1 || settings.spp > max_samples) {
        refuse(scene, options.spp.has_value(),
               fmt::format("{} samples a pixel is not within 1 to {}", settings.spp, max_samples));
    }
    if (file.max_depth.value_or(-1) >= 0) settings.max_depth = *file.max_depth;
    settings.max_depth = options.max_depth.value_or(settings.max_depth);
    if (settings.max_depth == 0) {
        refuse(scene, options.max_depth.has_value(),
               "a depth limit of 0 shows nothing; 1 shows the emitters, and -1 has no limit");
    }
    settings.roulette_depth =
        options.roulette_depth.value_or(file.roulette_depth.value_or(int(settings.roulette_depth)));

    settings.bias = options.bias.value_or(settings.bias);
    settings.fixed_k = options.given_k();
    const bool cut_off = options.scheduler.kind == SchedulerKind::FixedK && settings.fixed_k;
    if (settings.roulette_depth > max_finite_depth && settings.max_depth == no_limit && !cut_off) {
        refuse(scene, options.roulette_depth.has_value(),
               options.roulette_depth
                   ? "without roulette, paths need a depth limit: give --max-depth"
                   : fmt::format("the integrator's rr_depth of {} turns roulette off, and it has "
                                 "no max_depth: give --max-depth or --roulette-depth",
                                 settings.roulette_depth));
    }
}

CameraDescription choose_camera(const SceneDescription& scene, const std::string& wanted) {
    std::string known;
    for (size_t index = 0; index < scene.cameras.size(); ++index) {
        const CameraDescription& camera = scene.cameras[index];
        if (wanted == std::to_string(index) || (!wanted.empty() && wanted == camera.name))
            return camera;
        known += fmt::format("{}{}", index > 0 ? ", " : "", index);
        if (!camera.name.empty()) known += fmt::format(" ({})", camera.name);
    }
    throw OptionError(
        fmt::format("--camera: the scene has no camera '{}'; it has {}", wanted, known));
}

CameraDescription resolve_camera(const SceneDescription& scene, const Options& options) {
    CameraDescription camera = choose_camera(scene, options.camera.value_or("0"));
    const bool orthographic = camera.projection == Projection::Orthographic;
    if (options.look_at) {
        const Transform& old = camera.to_world;
        const Vec3d extent = orthographic ? Vec3d{length(old.x), length(old.y), 1} : Vec3d{1, 1, 1};
        camera.to_world = *options.look_at * Transform::scale(extent);
    }
    if (options.fov_degrees) {
        if (orthographic) throw OptionError("--fov: the scene's camera is orthographic");
        camera.fov_degrees = *options.fov_degrees;
        camera.fov_axis = FovAxis::X;
    }
    if (options.view_width) {
        if (!orthographic)
            throw OptionError("--view-width: the scene's camera is not orthographic");
        const double factor = *options.view_width / (2 * length(camera.to_world.x));
        camera.to_world = camera.to_world * Transform::scale({factor, factor, 1});
    }
    if (orthographic && (options.aperture_radius || options.focus_distance)) {
        throw OptionError("--aperture and --focus: the scene's camera is orthographic");
    }
    camera.aperture_radius = options.aperture_radius.value_or(camera.aperture_radius);
    camera.focus_distance = options.focus_distance.value_or(camera.focus_distance);
    return camera;
}

}  // namespace

RenderSettings resolve_settings(const SceneDescription& scene, const Options& options) {
    RenderSettings settings;
    resolve_image(scene, options, settings);
    resolve_paths(scene, options, settings);
    settings.camera = resolve_camera(scene, options);
    settings.noise = options.noise;
    settings.seconds = options.seconds;
    settings.adaptive = options.adaptive;
    settings.clamp = options.clamp;
    settings.transparent = options.transparent;
    settings.seed = options.seed;
    settings.sampler = options.sampler;
    settings.hide_emitters = scene.settings.hide_emitters;
    settings.scheduler = options.scheduler;
    return settings;
}

}  // namespace rekindle
