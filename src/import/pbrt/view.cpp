#include "import/pbrt/view.h"

#include <algorithm>

#include "import/pbrt/colours.h"
#include "import/pbrt/transforms.h"

namespace rekindle::pbrt {
namespace {

void read_size(const Statement& film, SceneSettings& settings) {
    const int width = settings.width.emplace(film.integer("xresolution", 1, 1280));
    const int height = settings.height.emplace(film.integer("yresolution", 1, 720));
    const std::string_view key = film.has("cropwindow") ? "cropwindow" : "pixelbounds";
    const std::span<const double> window = film.exactly(key, 4);
    if (window.empty()) return;
    const auto edge = [&](size_t i) {
        const double size = i < 2 ? width : height;
        // In single precision, 0.1 × 100 is not rounded up to 11.
        const double pixels = key == "cropwindow" ? float(window[i]) * float(size) : window[i];
        return int(std::clamp(std::ceil(pixels), 0.0, size));
    };
    const Crop crop{std::min(edge(0), edge(1)), std::min(edge(2), edge(3)),
                    std::abs(edge(1) - edge(0)), std::abs(edge(3) - edge(2))};
    if (crop.width == 0 || crop.height == 0) film.fail(key, "holds no pixel");
    if (crop.width != width || crop.height != height) settings.crop = crop;
}

Rgb read_gain(const Statement& film, const Statement& camera, const Document& document,
              SceneBuilder& builder) {
    const double time =
        std::abs(camera.number("shutterclose", 1) - camera.number("shutteropen", 0));
    const double exposure = film.positive("iso", 100) / 100 * film.positive("scale", 1);
    const Rgb gain = splat(float(document.is_version_3 ? exposure : exposure * time));
    if (film.text("sensor", "cie1931") != "cie1931") {
        builder.warn(film.place, "the film's sensor became the standard observer");
    }
    const double kelvin = film.non_negative("whitebalance", 0);
    if (kelvin == 0) return gain;
    if (kelvin < 2000) film.fail("whitebalance", "must be at least 2000 kelvin");
    builder.warn(film.place, "white balance is approximated by tinting the lights");
    return gain * with_unit_luminance(blackbody_colour(6504)) /
           with_unit_luminance(blackbody_colour(kelvin));
}

FilterDescription read_filter(const Statement& filter, SceneBuilder& builder) {
    const auto radius = [&](double fallback) {
        const bool is_old = filter.has("xwidth");
        const double x = filter.positive(is_old ? "xwidth" : "xradius", fallback);
        const double y = filter.positive(is_old ? "ywidth" : "yradius", fallback);
        if (x != y) builder.warn(filter.place, "the filter's two radii became their mean");
        return float((x + y) / 2);
    };
    if (filter.type == "box" && radius(0.5) == 0.5F) return {PixelFilter::Box};
    if (filter.type == "triangle") return {PixelFilter::Tent, radius(2)};
    if (filter.type == "gaussian") {
        filter.ignore({"xradius", "yradius", "xwidth", "ywidth"});
        const double old_sigma = std::sqrt(0.5 / filter.positive("alpha", 2));
        return {PixelFilter::Gaussian, filter.positive("sigma", old_sigma)};
    }
    filter.ignore_rest();
    builder.warn(filter.place, filter.description() + " became a Gaussian");
    return {};
}

/// Every sampler converges to the same image, so only the count matters.
uint32_t read_sample_count(const Statement& sampler) {
    sampler.ignore_rest();
    if (sampler.type != "stratified") return sampler.integer("pixelsamples", 1, 16);
    const uint64_t count =
        uint64_t(sampler.integer("xsamples", 1, 4)) * sampler.integer("ysamples", 1, 4);
    return uint32_t(std::min<uint64_t>(count, UINT32_MAX));
}

/// pbrt counts a path's bounces, and the description its segments.
int read_depth(const Statement& integrator, SceneBuilder& builder) {
    integrator.ignore({"lightsampler", "lightsamplestrategy", "rrthreshold", "strategy"});
    if (integrator.flag("regularize", false)) {
        builder.warn(integrator.place,
                     "paths are not regularized, so caustics stay sharp and noisy");
    }
    if (integrator.type == "directlighting") {
        integrator.ignore_rest();
        builder.warn(integrator.place, integrator.description() + " became path, with one bounce");
        return 2;
    }
    if (!is_one_of(integrator.type, {"", "path", "volpath", "simplepath", "simplevolpath"})) {
        integrator.ignore_rest();
        builder.warn(integrator.place, integrator.description() + " became path");
    }
    return integrator.integer("maxdepth", 0, 5) + 1;
}

/// What the image shows of the plane in which the field of view spans −1 to 1.
struct ScreenWindow {
    double x, y;  ///< of its centre
    double half_width, half_height;
};

ScreenWindow read_window(const Statement& camera, double aspect) {
    const double frame = camera.positive("frameaspectratio", aspect);
    const std::span<const double> w = camera.exactly("screenwindow", 4);
    if (w.empty()) return {0, 0, std::max(frame, 1.0), std::max(1 / frame, 1.0)};
    if (std::min(w[1] - w[0], w[3] - w[2]) < 1e-30) {
        camera.fail("screenwindow", "must be left, right, bottom and top");
    }
    return {(w[0] + w[1]) / 2, (w[2] + w[3]) / 2, (w[1] - w[0]) / 2, (w[3] - w[2]) / 2};
}

CameraDescription read_camera(const Statement& camera, const Transform& to_world, double aspect,
                              SceneBuilder& builder) {
    if (!is_one_of(camera.type, {"perspective", "orthographic", "realistic"})) {
        camera.fail_unsupported("perspective and orthographic");
    }
    const ScreenWindow window = read_window(camera, aspect);
    const double stretch = aspect * window.half_height / window.half_width;
    CameraDescription result{
        .to_world =
            to_world * Transform::scale({-1, std::abs(stretch - 1) < 1e-3 ? 1 : stretch, 1}),
        .shift = {float(window.x / (2 * window.half_width)),
                  float(-window.y / (2 * window.half_height))}};
    if (camera.type == "orthographic") {
        result.projection = Projection::Orthographic;
        result.to_world =
            result.to_world * Transform::scale({window.half_width, window.half_width, 1});
        return result;
    }
    if (camera.type == "realistic") {
        camera.ignore_rest();
        builder.warn(camera.place,
                     "the realistic camera became a pinhole with a view of 40 degrees");
        return result;
    }
    result.fov_degrees = camera.positive("fov", 90);
    if (result.fov_degrees >= 180) camera.fail("fov", "must be below 180 degrees");
    if (camera.has("screenwindow") || camera.has("frameaspectratio")) {
        const double slope = window.half_width * std::tan(radians(result.fov_degrees / 2));
        result.fov_degrees = 2 * std::atan(slope) / radians(1);
    } else {
        result.fov_axis = FovAxis::Smaller;
    }
    result.aperture_radius = camera.non_negative("lensradius", 0) * length(to_world.z);
    camera.ignore({"focaldistance"});
    if (result.aperture_radius > 0) {
        result.focus_distance = camera.positive("focaldistance", 1e6) * length(to_world.z);
    }
    return result;
}

}  // namespace

View read_view(const Document& document, SceneBuilder& builder) {
    const Statement& camera = document.option("Camera");
    const Statement& film = document.option("Film");
    const Statement& filter = document.option("PixelFilter");
    const Statement& sampler = document.option("Sampler");
    const Statement& integrator = document.option("Integrator");

    SceneSettings& settings = builder.scene.settings;
    read_size(film, settings);
    film.ignore({"filename", "savefp16", "diagonal"});
    if (!is_one_of(film.type, {"", "rgb", "image"})) {
        builder.warn(film.place, film.description() + " became rgb");
    }
    if (!filter.type.empty()) settings.filter = read_filter(filter, builder);
    if (!sampler.type.empty()) settings.spp = read_sample_count(sampler);
    settings.max_depth = read_depth(integrator, builder);

    const Transform to_world = inverse(camera.transform, camera.place);
    const View view{Transform::scale({to_world.determinant() > 0 ? -1.0 : 1.0, 1, 1}),
                    read_gain(film, camera, document, builder)};
    if (!camera.keyword.empty()) {
        const double aspect = double(settings.width.value_or(1)) / settings.height.value_or(1);
        builder.scene.cameras.push_back(
            read_camera(camera, view.world * to_world, aspect, builder));
    }
    for (const Statement* option : {&camera, &film, &filter, &integrator}) {
        option->warn_of_unused(builder);
    }
    return view;
}

}  // namespace rekindle::pbrt
