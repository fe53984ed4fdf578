#include "import/mitsuba/sensors.h"

#include "import/mitsuba/transforms.h"

namespace rekindle::mitsuba {
namespace {

std::string_view camera_type(const Plugin& plugin, SceneBuilder& builder) {
    const std::string_view type = plugin.type();
    if (is_one_of(type, {"perspective", "thinlens", "orthographic"})) return type;
    if (type != "perspective_rdist" && type != "telecentric") {
        plugin.fail_unsupported("perspective, thinlens and orthographic");
    }
    const char* nearest = type == "telecentric" ? "orthographic" : "perspective";
    plugin.ignore({"kc", "aperture_radius"});
    builder.warn(plugin.element().place(),
                 plugin.description() + " is not supported; " + nearest + " takes its place");
    return nearest;
}

CameraDescription read_camera(const Plugin& plugin, SceneBuilder& builder) {
    const std::string_view type = camera_type(plugin, builder);
    plugin.ignore({"shutter_open", "shutter_close"});  // nothing moves
    CameraDescription camera{.name = std::string(plugin.element().get("id")),
                             .to_world = read_to_world(plugin, builder),
                             .near_clip = plugin.non_negative("near_clip").value_or(1e-2),
                             .far_clip = plugin.positive("far_clip").value_or(1e4)};
    if (camera.near_clip >= camera.far_clip) plugin.fail("near_clip", "must be below \"far_clip\"");
    const double focus = plugin.non_negative("focus_distance").value_or(camera.far_clip);
    if (focus > 0) camera.focus_distance = focus;
    if (type == "orthographic") {
        camera.projection = Projection::Orthographic;
        return camera;
    }

    plugin.ignore({"fov_axis"});  // exporters write it beside a focal length too
    if (!scales_evenly(camera.to_world, 1)) plugin.fail("to_world", "must not scale or shear");
    read_field_of_view(plugin, camera);
    camera.shift = {float(plugin.number("principal_point_offset_x").value_or(0)),
                    float(plugin.number("principal_point_offset_y").value_or(0))};
    if (type == "thinlens") {
        const auto radius = plugin.non_negative("aperture_radius");
        if (!radius) plugin.fail("aperture_radius", "is missing");
        if (focus == 0) plugin.fail("focus_distance", "must be above zero");
        camera.aperture_radius = *radius;
    }
    return camera;
}

FilterDescription read_filter(const Plugin& plugin, SceneBuilder& builder) {
    if (plugin.type() == "box") return {PixelFilter::Box};
    if (plugin.type() == "tent") return {PixelFilter::Tent, plugin.positive("radius")};
    if (plugin.type() == "gaussian") return {PixelFilter::Gaussian, plugin.positive("stddev")};
    plugin.ignore_rest();
    builder.warn(plugin.element().place(),
                 plugin.description() + " is not supported; a Gaussian takes its place");
    return {};
}

void read_crop(const Plugin& plugin, SceneSettings& settings) {
    const auto x = plugin.integer("crop_offset_x", 0);
    const auto y = plugin.integer("crop_offset_y", 0);
    const auto crop_width = plugin.integer("crop_width", 1);
    const auto crop_height = plugin.integer("crop_height", 1);
    if (!x && !y && !crop_width && !crop_height) return;

    // A crop is in pixels, so it also fixes the film's size, which by default is Mitsuba's.
    const int width = settings.width.value_or(768);
    const int height = settings.height.value_or(576);
    const Crop crop{x.value_or(0), y.value_or(0), crop_width.value_or(width),
                    crop_height.value_or(height)};
    if (crop.width > width - crop.x || crop.height > height - crop.y) {
        plugin.element().fail("the crop window reaches outside the film");
    }
    settings.width = width;
    settings.height = height;
    if (crop.width != width || crop.height != height) settings.crop = crop;
}

/// Accepts the film's properties for saving the image, where they match what Rekindle writes.
void ignore_plain_output(const Plugin& plugin) {
    plugin.ignore({"file_format", "component_format", "compensate", "sample_border", "attach_log",
                   "high_quality_edges", "key", "burn"});
    for (Element* child : plugin.element().children) {
        const std::string_view name = child->get("name");
        const std::string value = lower_case(trim(child->get("value")));
        child->used |= (name == "banner" && value == "false") ||
                       (name == "pixel_format" && value == "rgb") ||
                       (name == "tonemap_method" && value == "gamma") ||
                       (name == "gamma" && parse_number(value) == -1) ||
                       (name == "exposure" && parse_number(value) == 0);
    }
}

void read_film(const Plugin& plugin, SceneSettings& settings, SceneBuilder& builder) {
    settings.width = plugin.integer("width", 1);
    settings.height = plugin.integer("height", 1);
    read_crop(plugin, settings);
    if (Element* filter = plugin.take_one("rfilter")) {
        settings.filter = read_filter(Plugin(*filter), builder);
    }
    ignore_plain_output(plugin);
    const std::vector<std::string> rest = plugin.ignore_rest();
    const Place place = plugin.element().place();
    if (!is_one_of(plugin.type(), {"hdrfilm", "tiledhdrfilm", "ldrfilm"})) {
        builder.warn(place, plugin.description() + " is not supported; hdrfilm takes its place");
    } else if (!rest.empty()) {
        builder.warn(place, plugin.description() + " ignores its " + comma_list(rest));
    }
}

/// Every sampler converges to the same image, so only the count matters.
void read_sampler(const Plugin& plugin, SceneSettings& settings) {
    plugin.ignore({"seed", "jitter", "strength", "dimension", "scramble"});
    if (const auto count = plugin.integer("sample_count", 1)) settings.spp = uint32_t(*count);
}

}  // namespace

void read_field_of_view(const Plugin& plugin, CameraDescription& camera) {
    constexpr std::array axes{FovAxis::X, FovAxis::Y, FovAxis::Diagonal, FovAxis::Smaller,
                              FovAxis::Larger};
    plugin.allow_only_one("fov", "focal_length");
    if (const auto fov = plugin.positive("fov")) {
        if (*fov >= 180) plugin.fail("fov", "must be below 180 degrees");
        camera.fov_degrees = *fov;
        camera.fov_axis =
            axes[plugin.choice("fov_axis", {"x", "y", "diagonal", "smaller", "larger"})];
        return;
    }
    const Element* property = plugin.take("focal_length");
    const std::string_view text = property != nullptr ? property->get("value") : "50mm";
    const auto millimetres = parse_number(text.substr(0, text.rfind("mm")));
    if (!millimetres || *millimetres <= 0) plugin.fail("focal_length", "must be like \"50mm\"");
    camera.fov_degrees = 2 * std::atan(std::hypot(18, 12) / *millimetres) / radians(1);
    camera.fov_axis = FovAxis::Diagonal;
}

void read_sensor(const Plugin& plugin, SceneBuilder& builder) {
    SceneDescription& scene = builder.scene;
    scene.cameras.push_back(read_camera(plugin, builder));
    SceneSettings later = scene.settings;
    SceneSettings& settings = scene.cameras.size() == 1 ? scene.settings : later;
    if (Element* film = plugin.take_one("film")) read_film(Plugin(*film), settings, builder);
    if (Element* sampler = plugin.take_one("sampler")) read_sampler(Plugin(*sampler), settings);
    if (settings.width != scene.settings.width || settings.height != scene.settings.height ||
        settings.spp != scene.settings.spp) {
        builder.warn(plugin.element().place(),
                     "every camera uses the first one's film and sampler");
    }
}

void read_integrator(const Plugin& plugin, SceneBuilder& builder) {
    const std::string_view type = plugin.type();
    const Place place = plugin.element().place();
    const std::vector<Element*> nested = plugin.take_all("integrator");
    if (!nested.empty() && !nested[0]->referenced) {
        builder.warn(place, plugin.description() + " is not supported; the one inside it is used");
        plugin.ignore_rest();
        read_integrator(Plugin(*nested[0]), builder);
        return;
    }
    const bool replaced = !is_one_of(type, {"path", "volpath", "volpathmis", "direct"});
    if (replaced) {
        builder.warn(place, plugin.description() + " is not supported; path takes its place");
    }
    plugin.ignore({"block_size", "samples_per_pass"});
    for (const std::string_view name : {"shading_samples", "emitter_samples", "bsdf_samples"}) {
        if (plugin.number(name) != 0) continue;
        builder.warn(place, in_quotes(name) +
                                " of 0 was ignored: both lights and materials are sampled, so no "
                                "light is left out");
    }
    if (plugin.flag("strict_normals").value_or(false) && !replaced) {
        builder.warn(place, "strict_normals is not supported and was ignored");
    }
    SceneSettings& settings = builder.scene.settings;
    settings.hide_emitters = plugin.flag("hide_emitters").value_or(false);
    settings.max_depth = type == "direct" ? 2 : plugin.integer("max_depth", -1);
    settings.roulette_depth = plugin.integer("rr_depth", 1);
    if (replaced) plugin.ignore_rest();
}

}  // namespace rekindle::mitsuba
