#include "import/mitsuba/emitters.h"

#include "import/mitsuba/sensors.h"
#include "import/mitsuba/sunsky.h"
#include "import/mitsuba/transforms.h"

namespace rekindle::mitsuba {
namespace {

PointLight read_point(const Plugin& plugin, const Transform& to_world, TextureReader& textures) {
    plugin.allow_only_one("to_world", "position");
    return {plugin.vector("position").value_or(to_world.origin),
            textures.read_emission(plugin, "intensity")};
}

SpotLight read_spot(const Plugin& plugin, const Transform& to_world, TextureReader& textures,
                    SceneBuilder& builder) {
    Parameter intensity = textures.read(plugin, "texture", Role::Coefficient);
    intensity.factor *= textures.read_emission(plugin, "intensity");
    const double cutoff = plugin.positive("cutoff_angle").value_or(20);
    const double beam = plugin.non_negative("beam_width").value_or(0.75 * cutoff);
    if (cutoff > 180) plugin.fail("cutoff_angle", "must be at most 180 degrees");
    if (beam > cutoff) {
        builder.warn(plugin.element().place(),
                     "the spot light's beam ends at its \"cutoff_angle\"");
    }
    return {to_world, intensity, cutoff, std::min(beam, cutoff)};
}

/// The width over the height of a parameter's image, or 1.
double aspect_of(const Parameter& parameter, SceneBuilder& builder) {
    const SceneDescription& scene = builder.scene;
    const auto* picture = parameter.texture
                              ? std::get_if<BitmapTexture>(&scene.textures[*parameter.texture])
                              : nullptr;
    if (picture == nullptr) return 1;
    builder.run_deferred();
    return double(scene.bitmaps[picture->bitmap].width) / scene.bitmaps[picture->bitmap].height;
}

SpotLight read_projector(const Plugin& plugin, const Transform& to_world, TextureReader& textures,
                         SceneBuilder& builder) {
    Parameter picture = textures.read(plugin, "irradiance", Role::Emission);
    picture.factor *= pi * float(plugin.non_negative("scale").value_or(1));
    CameraDescription lens;
    read_field_of_view(plugin, lens);
    const double aspect = aspect_of(picture, builder);
    const std::array spans{aspect, 1.0, std::hypot(aspect, 1), std::min(aspect, 1.0),
                           std::max(aspect, 1.0)};
    const double height = std::tan(radians(lens.fov_degrees / 2)) / spans.at(size_t(lens.fov_axis));
    const double corner = std::atan(height * std::hypot(aspect, 1)) / radians(1);
    return {to_world, picture, corner, corner, Vec2{float(height * aspect), float(height)}};
}

DirectionalLight read_directional(const Plugin& plugin, const Transform& to_world,
                                  TextureReader& textures) {
    plugin.allow_only_one("to_world", "direction");
    const Vec3d direction = normalize(plugin.vector("direction").value_or(to_world.z));
    if (!is_finite(direction)) plugin.fail("direction", "must not be zero");
    return {direction, textures.read_emission(plugin, "irradiance")};
}

Sky read_sky_map(const Plugin& plugin, const Transform& to_world, const Document& document,
                 SceneBuilder& builder) {
    plugin.ignore({"mis_compensation", "cache"});
    const auto name = plugin.text("filename");
    if (!name) plugin.fail("filename", "is missing");
    const Folders folders = document.search_path(plugin.element());
    const auto file = builder.finder.find(*name, folders);
    if (!file) plugin.element().fail("the environment map " + not_found(*name, folders));
    return {splat(float(plugin.non_negative("scale").value_or(1))),
            builder.bitmap(*file, BitmapUse::Colour), to_world};
}

}  // namespace

void read_emitter(const Plugin& plugin, const Document& document, SceneBuilder& builder,
                  TextureReader& textures) {
    SceneDescription& scene = builder.scene;
    const std::string_view type = plugin.type();
    plugin.ignore({"sampling_weight"});
    plugin.take_all("medium");  // a shadow ray finds it by the boundaries that it passes
    const Transform to_world = read_to_world(plugin, builder);
    if (type == "point") {
        scene.lights.emplace_back(read_point(plugin, to_world, textures));
    } else if (type == "spot") {
        scene.lights.emplace_back(read_spot(plugin, to_world, textures, builder));
        if (!scales_evenly(to_world, length(to_world.z))) {
            builder.warn(plugin.element().place(),
                         "the spot light's to_world is uneven, but its cone stays round");
        }
    } else if (type == "projector") {
        scene.lights.emplace_back(read_projector(plugin, to_world, textures, builder));
    } else if (type == "directional") {
        scene.lights.emplace_back(read_directional(plugin, to_world, textures));
    } else if (type == "constant" || type == "envmap") {
        require_no_sky(plugin, scene);
        scene.sky = type == "envmap" ? read_sky_map(plugin, to_world, document, builder)
                                     : Sky{textures.read_emission(plugin, "radiance")};
    } else if (is_one_of(type, {"sun", "sky", "sunsky"})) {
        read_sunsky(plugin, to_world, builder);
    } else if (type != "area") {
        plugin.fail_unsupported(
            "area, point, spot, projector, directional, constant, envmap, sun, sky and sunsky");
    } else if (!plugin.element().referenced) {
        plugin.element().fail("an area emitter must be inside a shape");
    }
}

}  // namespace rekindle::mitsuba
