#include "cli/scene_arguments.h"

#include "cli/values.h"
#include "render/names.h"
#include "schedule/path_pool.h"

namespace rekindle {
namespace {

using Text = const std::string&;

double parse_positive(Text text) {
    const double value = parse_real(text);
    if (value <= 0) throw OptionError("'" + text + "' is not above 0");
    return value;
}

void add_image_options(Command& command, Options& options) {
    command.group("Image");
    command.option("--size", "WxH", "Size in pixels (the scene's, else 1280x720)",
                   [&](Text text) { options.size = parse_size(text); });
    command.option("--crop", "X,Y,W,H", "Render only this window; its pixels are the whole image's",
                   [&](Text text) { options.crop = parse_crop(text); });
    command.option("--spp", "N", "Samples a pixel (the scene's, else 256)",
                   [&](Text text) { options.spp = parse_integer(text, 1, max_samples); });
    command.option("--seed", "S", "Seed of the random numbers (0)",
                   [&](Text text) { options.seed = parse_integer(text, 0, UINT32_MAX); });
    command.option(
        "--sampler", joined(sampler_names, "|"), "Source of the random numbers (sobol)",
        [&](Text text) { options.sampler = SamplerKind(parse_name(text, sampler_names)); });
    command.option(
        "--filter", joined(filter_names, "|"), "Pixel filter (the scene's, else gaussian)",
        [&](Text text) { options.filter = PixelFilter(parse_name(text, filter_names)); });
    command.option("--max-depth", "K",
                   "Most segments in a path: 1 shows emitters, 2 direct light, -1 has no limit",
                   [&](Text text) {
                       const int64_t depth = parse_integer(text, -1, max_finite_depth);
                       options.max_depth = depth < 0 ? no_limit : uint32_t(depth);
                   });
    command.option("--roulette-depth", "D|off",
                   "Play roulette from segment D on (the scene's, else 3)", [&](Text text) {
                       options.roulette_depth =
                           text == "off" ? no_limit : parse_integer(text, 1, max_finite_depth);
                   });
    command.option("--clamp", "LIMIT", "Dim brighter samples to this: no fireflies, but biased",
                   [&](Text text) {
                       const double limit = parse_real(text);
                       if (!(limit >= 1e-15 && limit <= 1e19))
                           throw OptionError("'" + text + "' is not within 1e-15 to 1e19");
                       options.clamp = float(limit);
                   });
    command.flag("--transparent", "Show no sky behind the scene, and give the image alpha",
                 options.transparent);
}

void add_scene_options(Command& command, SceneArguments& arguments) {
    Options& options = arguments.options;
    command.group("Scene");
    add_define_option(command, arguments.import);
    command.option("--camera", "NAME|N", "One of the scene's cameras, by name or by number from 0",
                   [&](Text text) { options.camera = text; });
    command.option("--look-at", "EYE,TARGET[,UP]", "Place the camera; each is X,Y,Z",
                   [&](Text text) { arguments.look_from(text); });
    command.option("--fov", "DEGREES", "Field of view across the image's width", [&](Text text) {
        const double degrees = parse_real(text);
        if (!(degrees > 0 && degrees < 180))
            throw OptionError("'" + text + "' is not between 0 and 180 degrees");
        options.fov_degrees = degrees;
    });
    command.option("--view-width", "LENGTH", "What an orthographic camera sees across the image",
                   [&](Text text) { options.view_width = parse_positive(text); });
    command.option("--aperture", "RADIUS",
                   "The lens's radius, in the scene's units; 0 is a pinhole", [&](Text text) {
                       options.aperture_radius = parse_real(text) == 0 ? 0 : parse_positive(text);
                   });
    command.option("--focus", "DISTANCE", "How far in front of the lens the image is sharp",
                   [&](Text text) { options.focus_distance = parse_positive(text); });
    command.option("--env", "FILE", "Use this latitude-longitude image as the sky",
                   [&](Text text) { arguments.sky_map = text; });
}

void add_scheduling_options(Command& command, Options& options) {
    command.group("Scheduling");
    command.option("--pool", "N", "Paths in flight", [&](Text text) {
        options.scheduler.pool = parse_integer(text, 1, max_pool_size);
    });
    command.option("--fixed-k", "K",
                   "Steps after which fixed-k cuts paths off (--max-depth, else by --bias)",
                   [&](Text text) { options.fixed_k = parse_integer(text, 1, max_finite_depth); });
    command.option("--bias", "SHARE",
                   "Light that fixed-k may lose, from which a pilot run finds K (1%)",
                   [&](Text text) { options.bias = parse_fraction(text); });
    std::vector<std::string_view> methods;
    methods.reserve(reduce_methods.size());
    for (const auto& entry : reduce_methods) methods.emplace_back(entry.name);
    command.option(
        "--count-with", "NAME",
        "How the wavefront counts live paths: " + joined(methods, ", ") + " (grid-stride)",
        [&options, methods](Text text) {
            options.scheduler.count_with = reduce_methods.at(parse_name(text, methods)).method;
        });
}

}  // namespace

void add_goal_options(Command& command, Options& options) {
    command.group("Stopping (with --noise or --time, --spp is only a cap)");
    command.option("--noise", "SHARE", "Stop at this noise, such as 2%",
                   [&](Text text) { options.noise = parse_fraction(text); });
    command.option("--time", "TIME",
                   "Stop after rendering for this long: 30s, 5m, 1h30m or 1:30:00",
                   [&](Text text) { options.seconds = parse_duration(text); });
    command.flag("--adaptive", "Give noisy tiles more of the samples; slightly biased",
                 options.adaptive);
}

void add_define_option(Command& command, ImportOptions& import) {
    command.option("-D", "NAME=VALUE", "Set $NAME in a Mitsuba scene", [&](Text text) {
        const size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw OptionError("'" + text + "' is not NAME=VALUE");
        import.defines[text.substr(0, equals)] = text.substr(equals + 1);
    });
}

void DeviceArguments::add_to(Command& command) {
    constexpr int max_threads = 4096;
    command.group("Device");
    command.option("--device", "auto|cpu|cuda[:N]",
                   "auto takes the GPU if there is one; cuda never falls back",
                   [this](Text text) { name = text; });
    command.option("--threads", "N", "CPU threads (all cores)",
                   [this](Text text) { threads = int(parse_integer(text, 1, max_threads)); });
}

void SceneArguments::add_to(Command& command, bool scene_required) {
    command.positional(
        "SCENE", "A scene file, or the name of a bundled scene",
        [this](Text text) { scene = text; }, scene_required);
    add_image_options(command, options);
    add_scene_options(command, *this);
    device.add_to(command);
    add_scheduling_options(command, options);
}

void SceneArguments::add_albedo_scale_to(Command& command) {
    command.option("--albedo-scale", "X", "Multiply the albedos, which then stop at 0.95",
                   [this](Text text) { build.albedo_scale = float(parse_albedo_scale(text)); });
}

void SceneArguments::look_from(const std::string& text) {
    options.look_at = parse_look_at(text);
    look_at = text;
}

}  // namespace rekindle
