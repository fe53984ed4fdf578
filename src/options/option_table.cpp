// The one table of options. docs/extending.md shows how to add a row.
#include <algorithm>

#include "options/option_row.h"
#include "schedule/scheduler.h"

namespace rekindle {
namespace {

using Rows = std::vector<OptionRow>;

constexpr std::array<std::string_view, 2> sampler_names = {"sobol", "independent"};
constexpr std::array<std::string_view, 3> filter_names = {"box", "tent", "gaussian"};
constexpr std::array<std::string_view, 3> layout_names = {"sphere", "upper", "ring"};
constexpr int max_threads = 4096;
constexpr uint32_t max_turntable_views = 100'000;

Rows image_options() {
    return {
        option("size", OptionGroup::Image, &Options::size, value::size(), "Size in pixels")
            .otherwise("the scene's, else 1280x720")
            .identity(Identifies::Always),
        option("crop", OptionGroup::Image, &Options::crop, value::crop(),
               "Render only this window; its pixels are the whole image's")
            .identity(),
        option("seed", OptionGroup::Image, &Options::seed, value::whole("S", 0, UINT32_MAX),
               "Seed of the random numbers")
            .otherwise("0")
            .identity(Identifies::Always)
            .reported(),
        option("sampler", OptionGroup::Image, &Options::sampler,
               value::one_of<SamplerKind>(sampler_names), "Source of the random numbers")
            .otherwise("sobol")
            .identity(Identifies::Always)
            .reported(),
        option("filter", OptionGroup::Image, &Options::filter,
               value::one_of<PixelFilter>(filter_names), "Pixel filter")
            .otherwise("the scene's, else gaussian")
            .identity(Identifies::Always)
            .reported(),
        option("max_depth", OptionGroup::Image, &Options::max_depth, value::depth("K", -1, "-1"),
               "Most segments in a path: 1 shows emitters, 2 direct light, -1 has no limit")
            .identity(Identifies::Indirectly)
            .reported(),
        option("roulette_depth", OptionGroup::Image, &Options::roulette_depth,
               value::depth("D|off", 1, "off"), "Play roulette from segment D on")
            .otherwise("the scene's, else 3; in a comparison or a race, 1")
            .identity(Identifies::Indirectly)
            .reported(),
        option("guide", OptionGroup::Image, &Options::guide,
               value::one_of<GuideMode>(guide_mode_names),
               "Learn where the light comes from, and which paths to follow; unbiased")
            .otherwise("auto: on for large images of enclosed scenes")
            .identity()
            .reported(),
        option("clamp", OptionGroup::Image, &Options::clamp, value::radiance_limit(),
               "Dim brighter samples to this: no fireflies, but biased")
            .identity()
            .reported(),
        option("transparent", OptionGroup::Image, &Options::transparent, value::on_or_off(),
               "Show no sky behind the scene, and give the image alpha")
            .identity()
            .reported(),
    };
}

Rows scene_options() {
    return {
        defines_option().identity(Identifies::Indirectly),
        option("env", OptionGroup::Scene, &LoadOptions::sky_map, value::file(),
               "Use this latitude-longitude image as the sky")
            .identity(Identifies::Indirectly),
        option("env_rotation", OptionGroup::Scene, &LoadOptions::sky_degrees, value::degrees(),
               "Turn the sky anticlockwise about its up axis")
            .identity(Identifies::Indirectly),
        option("env_strength", OptionGroup::Scene, &LoadOptions::sky_strength, value::strength(),
               "Multiply the sky's light")
            .identity(Identifies::Indirectly),
        option("normalize", OptionGroup::Scene, &LoadOptions::normalize, value::on_or_off(),
               "Centre the scene's box on the origin, with a longest side of 1")
            .identity(Identifies::Indirectly),
        option("animation", OptionGroup::Scene, &LoadOptions::animation, value::any_text("NAME|N"),
               "Pose a glTF model by this animation, named or numbered from 0")
            .otherwise("with `at`, the first")
            .identity(Identifies::Indirectly),
        option("at", OptionGroup::Scene, &LoadOptions::animation_seconds,
               value::not_negative("SECONDS"), "The moment of that animation")
            .otherwise("0")
            .identity(Identifies::Indirectly),
        option("variant", OptionGroup::Scene, &LoadOptions::variant, value::any_text("NAME|N"),
               "Give a glTF model this variant of its materials, named or numbered from 0")
            .identity(Identifies::Indirectly),
        option("albedo_scale", OptionGroup::Scene, &Options::albedo_scale, value::albedo_scale(),
               "Multiply the albedos, which then stop at 0.95")
            .identity(),
    };
}

Rows camera_options() {
    constexpr OptionGroup group = OptionGroup::Camera;
    Rows rows{
        option("camera", group, &Options::camera, value::any_text("NAME|N|auto"),
               "One of the scene's cameras, by name or by number from 0; auto frames the scene"),
        option("look_at", group, &Options::look_at, value::look_at(),
               "Place the camera; each is X,Y,Z"),
        option("fov", group, &Options::fov_degrees, value::degrees_of_view(),
               "Field of view across the image's width"),
        option("view_width", group, &Options::view_width, value::positive("LENGTH"),
               "What an orthographic camera sees across the image"),
        option("aperture", group, &Options::aperture_radius, value::not_negative("RADIUS"),
               "The lens's radius, in the scene's units; 0 is a pinhole"),
        option("focus", group, &Options::focus_distance, value::positive("DISTANCE"),
               "How far in front of the lens the image is sharp"),
    };
    for (OptionRow& row : rows) row.identity(Identifies::Indirectly);
    return rows;
}

Rows stopping_options() {
    return {
        option("spp", OptionGroup::Stopping, &Options::spp, value::whole("N", 1, max_samples),
               "Samples a pixel")
            .otherwise("the scene's, else 256"),
        option("noise", OptionGroup::Stopping, &Options::noise, value::share(),
               "Stop at this noise, such as 2%")
            .reported("target_noise"),
        option("time", OptionGroup::Stopping, &Options::seconds, value::duration(),
               "Stop after rendering for this long: 30s, 5m, 1h30m or 1:30:00")
            .reported("time_limit"),
        option("adaptive", OptionGroup::Stopping, &Options::adaptive, value::on_or_off(),
               "Give noisy tiles more of the samples; slightly biased")
            .identity()
            .reported(),
    };
}

Rows scheduling_options() {
    constexpr OptionGroup device = OptionGroup::Device;
    return {
        option("device", device, &DeviceOptions::name, value::any_text("auto|cpu|cuda[:N]"),
               "auto takes the GPU if there is one; cuda never falls back"),
        option("threads", device, &DeviceOptions::threads, value::whole<int>("N", 1, max_threads),
               "CPU threads")
            .otherwise("all cores"),
        option("scheduler", OptionGroup::Scheduling, &Options::scheduler,
               value::name_among(scheduler_names()),
               fmt::to_string(fmt::join(scheduler_names(), ", ")))
            .otherwise(std::string(default_scheduler)),
        option("pool", OptionGroup::Scheduling, &Options::pool, value::whole("N", 1, max_pool_size),
               "Paths in flight"),
        option("fixed_k", OptionGroup::Scheduling, &Options::fixed_k,
               value::whole("K", 1, max_finite_depth), "Steps after which fixed-k cuts paths off")
            .otherwise("`max_depth`, else by `bias`"),
        option("bias", OptionGroup::Scheduling, &Options::bias, value::share(),
               "Light that fixed-k may lose, from which a pilot run finds K")
            .otherwise("1%"),
        option("count_with", OptionGroup::Scheduling, &Options::count_with,
               value::name_among(counting_methods()),
               fmt::format("How the wavefront counts live paths: {}",
                           fmt::join(counting_methods(), ", ")))
            .otherwise(Options().count_with),
    };
}

Rows finishing_options() {
    return {
        tone_map_option(),
        exposure_option(),
        layers_option(),
        option("denoise", OptionGroup::Finishing, &Options::denoise, value::on_or_off(),
               "Denoise with the best denoiser in this build; that is biased"),
        denoiser_option(),
    };
}

Rows saving_options() {
    return {
        option("checkpoint", OptionGroup::Checkpoints, &Options::checkpoint, value::file(),
               "Save the render at intervals, when it is interrupted and at the end"),
        option("resume", OptionGroup::Checkpoints, &Options::resume, value::on_or_off(),
               "Go on from that checkpoint, or start if there is none yet"),
        option("checkpoint_every", OptionGroup::Checkpoints, &Options::checkpoint_seconds,
               value::duration(), "Between saves")
            .otherwise("1m, or more if saving is slow"),
        option("part", OptionGroup::Checkpoints, &Options::part, value::part(),
               "Render one of N shares of the samples, to be merged later"),
        option("views", OptionGroup::Views, &ViewOptions::file, value::file(),
               "Render the cameras of a NeRF transforms.json"),
        option("turntable", OptionGroup::Views, &ViewOptions::turntable,
               value::whole("N", 1, max_turntable_views),
               "Render N cameras in a circle around the scene"),
        option("format", OptionGroup::Views, &ViewOptions::formats, value::formats(),
               "The formats of each view")
            .otherwise("png"),
    };
}

Rows dataset_options() {
    constexpr OptionGroup group = OptionGroup::Dataset;
    return {
        option("cameras", group, &DatasetOptions::cameras,
               value::whole("N", 1, max_turntable_views), "Views of each asset")
            .otherwise("24"),
        option("splits", group, &DatasetOptions::splits, value::splits(max_turntable_views),
               "This many views in each split, laid out as NeRF's Blender sets are"),
        option("layout", group, &DatasetOptions::layout, value::one_of<CameraLayout>(layout_names),
               "Cameras all around, above the horizon, or in a circle")
            .otherwise("sphere"),
        option("distance", group, &DatasetOptions::distance, value::positive("LENGTH"),
               "From the cameras to the origin")
            .otherwise("so that any asset fits"),
        option("spin_env", group, &DatasetOptions::spin_sky, value::on_or_off(),
               "Turn each asset's sky by a seeded angle"),
        option("shard", group, &DatasetOptions::shard, value::shard(),
               "Render one of N shares of the assets, counted from 1"),
    };
}

}  // namespace

const std::vector<OptionRow>& option_rows() {
    static const Rows table = [] {
        Rows rows;
        for (const auto group :
             {image_options, scene_options, camera_options, stopping_options, scheduling_options,
              finishing_options, saving_options, dataset_options}) {
            std::ranges::move(group(), std::back_inserter(rows));
        }
        return rows;
    }();
    return table;
}

}  // namespace rekindle
