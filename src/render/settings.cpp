#include "render/settings.h"

#include <fmt/core.h>

#include <algorithm>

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
                           "with `crop`",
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
    const bool cut_off = settings.scheduler.kind->cuts_off && settings.fixed_k;
    if (settings.roulette_depth > max_finite_depth && settings.max_depth == no_limit && !cut_off) {
        refuse(scene, options.roulette_depth.has_value(),
               options.roulette_depth
                   ? "without roulette, paths need a depth limit: give `max_depth`"
                   : fmt::format("the integrator's rr_depth of {} turns roulette off, and it has "
                                 "no max_depth: give `max_depth` or `roulette_depth`",
                                 settings.roulette_depth));
    }
}

}  // namespace

RenderSettings resolve_settings(const SceneDescription& scene, const Options& options) {
    check_request({.options = options});
    RenderSettings settings;
    static_cast<PathOptions&>(settings) = settings.given = options;
    settings.scheduler = {
        &options.scheduler_kind(), options.pool.value_or(0),
        std::ranges::find(reduce_methods, options.count_with, &MethodName<ReduceMethod>::name)
            ->method,
        !options.scheduler && !options.pool};
    resolve_image(scene, options, settings);
    resolve_paths(scene, options, settings);
    settings.camera = camera_for(scene, options);
    settings.noise = options.noise;
    settings.seconds = options.seconds;
    settings.adaptive = options.adaptive;
    settings.part = options.part;
    settings.hide_emitters = scene.settings.hide_emitters;
    return settings;
}

void check_options(const SceneDescription& scene, const Options& options) {
    resolve_settings(scene, options);
}

RenderRequest RenderSettings::as_request() const {
    Options options = given;
    static_cast<PathOptions&>(options) = *this;
    options.size = size;
    options.crop = ImageSize{crop.width, crop.height} == size ? std::nullopt : std::optional(crop);
    options.filter = filter.kind;
    options.max_depth = max_depth;
    options.roulette_depth = roulette_depth;
    return {.options = options};
}

}  // namespace rekindle
