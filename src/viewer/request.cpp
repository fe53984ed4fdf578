#include "viewer/request.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "render/names.h"

namespace rekindle::viewer {
namespace {

namespace fs = std::filesystem;

/// Options for a shell. Numbers get the fewest digits that read back as the same value.
struct Words {
    std::string text;

    template <class Value>
    void add(std::string_view option, const Value& value) {
        text += fmt::format(" {} {}", option, shell_quote(fmt::format("{}", value)));
    }
    template <class Value>
    void add(std::string_view option, const std::optional<Value>& value) {
        if (value) add(option, *value);
    }
    void add_depth(std::string_view option, std::optional<uint32_t> depth, const char* unlimited) {
        if (depth) add(option, depth == no_limit ? unlimited : std::to_string(*depth));
    }
    void flag(std::string_view option, bool given) {
        if (given) text.append(" ").append(option);
    }
};

std::string image_words(const SceneArguments& shot) {
    const Options& options = shot.options;
    Words words;
    for (const auto& [name, value] : shot.import.defines) words.add("-D", name + "=" + value);
    if (shot.sky_map) words.add("--env", fs::absolute(*shot.sky_map).string());
    if (shot.build.albedo_scale != 1) words.add("--albedo-scale", shot.build.albedo_scale);
    if (const auto& size = options.size)
        words.add("--size", fmt::format("{}x{}", size->width, size->height));
    if (const auto& crop = options.crop)
        words.add("--crop",
                  fmt::format("{},{},{},{}", crop->x, crop->y, crop->width, crop->height));
    if (options.seed != 0) words.add("--seed", options.seed);
    if (options.sampler != SamplerKind::Sobol)
        words.add("--sampler", sampler_names.at(size_t(options.sampler)));
    if (options.filter) words.add("--filter", filter_names.at(size_t(*options.filter)));
    words.add_depth("--max-depth", options.max_depth, "-1");
    words.add_depth("--roulette-depth", options.roulette_depth, "off");
    words.add("--clamp", options.clamp);
    words.flag("--transparent", options.transparent);
    words.flag("--adaptive", options.adaptive);
    return words.text;
}

std::string camera_words(const SceneArguments& shot) {
    Words words;
    words.add("--camera", shot.options.camera);
    if (!shot.look_at.empty()) words.add("--look-at", shot.look_at);
    words.add("--fov", shot.options.fov_degrees);
    words.add("--view-width", shot.options.view_width);
    words.add("--aperture", shot.options.aperture_radius);
    words.add("--focus", shot.options.focus_distance);
    return words.text;
}

std::string pool_words(const SchedulerOptions& options) {
    Words words;
    if (options.pool != 0) words.add("--pool", options.pool);
    if (options.count_with != SchedulerOptions{}.count_with) {
        using Entry = MethodName<ReduceMethod>;
        words.add("--count-with",
                  std::ranges::find(reduce_methods, options.count_with, &Entry::method)->name);
    }
    return words.text;
}

std::string look_words(const Look& look) {
    Words words;
    if (look.tone_map != ToneMap::Srgb)
        words.add("--tonemap", tone_map_names.at(size_t(look.tone_map)));
    if (look.auto_exposure) words.add("--exposure", "auto");
    if (look.exposure != 0) words.add("--exposure", look.exposure);
    if (look.denoiser != Denoiser::None)
        words.add("--denoiser", denoiser_names.at(size_t(look.denoiser)));
    if (look.layer != Layer::Colour) words.add("--aov", layer_names.at(size_t(look.layer)));
    return words.text;
}

auto sessions_of(const Request& request) {
    const Options& options = request.shot.options;
    return std::tuple(request.scene, image_words(request.shot), pool_words(options.scheduler),
                      request.schedulers(), options.fixed_k, options.bias);
}

auto status_of(const Request& request) {
    const Options& options = request.shot.options;
    const Vec2 cursor = request.cursor.value_or(Vec2{-1, -1});
    return std::tuple(options.spp, options.noise, options.seconds, request.paused,
                      request.minimized, cursor.x, cursor.y, request.cursor_side);
}

}  // namespace

Change change_between(const Request& before, const Request& after) {
    if (sessions_of(before) != sessions_of(after)) return Change::Sessions;
    if (camera_words(before.shot) != camera_words(after.shot)) return Change::Film;
    if (look_words(before.look) != look_words(after.look)) return Change::Picture;
    return status_of(before) != status_of(after) ? Change::Status : Change::Nothing;
}

std::string render_command(const Request& request, size_t side, uint32_t samples, uint32_t k,
                           const fs::path& image) {
    const SceneArguments& shot = request.shot;
    const SchedulerKind kind = request.schedulers().at(side);
    Words words{"rekindle render " + shell_quote(shot.scene) + image_words(shot) +
                camera_words(shot)};
    words.add("--spp", samples);
    if (kind != SchedulerOptions{}.kind) words.add("--scheduler", name_of(kind));
    if (kind == SchedulerKind::FixedK) words.add("--fixed-k", k);
    words.text += pool_words(shot.options.scheduler) + look_words(request.look);
    if (shot.device.name != DeviceArguments{}.name) words.add("--device", shot.device.name);
    words.add("-o", image.string());
    return words.text;
}

}  // namespace rekindle::viewer
