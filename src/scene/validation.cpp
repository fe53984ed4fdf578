#include "scene/validation.h"

#include <algorithm>

#include "rekindle/error.h"
#include "scene/fields.h"
#include "transport/material/record.h"

namespace rekindle {
namespace {

/// Within this, the difference of two positions is finite.
bool is_within_reach(Vec3d p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) <= 1e300; }

template <class Value>
bool floats_are_finite(const Value& value) {
    bool finite = true;
    for_each_within<float>(value, [&](float number) { finite &= std::isfinite(number); });
    return finite;
}

bool is_light_or_colour(Rgb value) {
    return floats_are_finite(value) && std::min({value.x, value.y, value.z}) >= 0;
}

/// The coat's table is made for one alpha.
bool has_one_alpha(const Roughness& roughness) {
    return !roughness.alpha_u.texture && !roughness.alpha_v.texture &&
           roughness.alpha_u.factor == roughness.alpha_v.factor;
}

}  // namespace

std::string PartName::text() const {
    const std::string own = index ? fmt::format("{}[{}]", list, *index) : list;
    return outer != nullptr ? outer->text() + "." + own : own;
}

void PartCheck::fail(const std::string& cause) const {
    throw InputError(scene_.file, name_.text() + ": " + cause);
}

void PartCheck::require_value(bool holds, const char* cause) const {
    if (checks_values_ && !holds) fail(cause);
}

void PartCheck::reference(const char* what, size_t index, size_t count) const {
    if (index >= count)
        fail(fmt::format("it refers to {} {}, but there are {}", what, index, count));
}

void PartCheck::earlier(const char* what, size_t index) const {
    if (index >= *name_.index) {
        fail(fmt::format("it refers to {} {}, but may refer only to earlier ones", what, index));
    }
}

void PartCheck::operator()(const Bitmap& bitmap) const {
    constexpr int longest_side = 1 << 22;  // floats must tell the texels apart
    if (std::min(bitmap.width, bitmap.height) < 1 ||
        std::max(bitmap.width, bitmap.height) > longest_side) {
        fail(fmt::format("its size is {} × {}, but a side must be from 1 to {}", bitmap.width,
                         bitmap.height, longest_side));
    }
    if (bitmap.channels != 1 && bitmap.channels != 3) {
        fail(fmt::format("it has {} channels, but must have 1 or 3", bitmap.channels));
    }
    const size_t needed = size_t(bitmap.width) * bitmap.height * bitmap.channels;
    const size_t given =
        std::visit([](const auto& values) { return values.size(); }, bitmap.values);
    if (given != needed) {
        fail(fmt::format("it has {} values, but {} × {} pixels of {} channels need {}", given,
                         bitmap.width, bitmap.height, bitmap.channels, needed));
    }
    const auto* floats = std::get_if<std::vector<float>>(&bitmap.values);
    for (size_t i = 0; checks_values_ && floats != nullptr && i < given; ++i) {
        if (!std::isfinite((*floats)[i])) fail(fmt::format("value {} is not finite", i));
    }
}

void PartCheck::operator()(const TextureDescription& texture) const {
    if (*name_.index + 1 >= MaterialHead::texture_limit) {
        fail(fmt::format("a scene has at most {} textures", MaterialHead::texture_limit - 1));
    }
    for_each_within<BitmapId>(texture,
                              [&](BitmapId id) { reference("bitmap", id, scene_.bitmaps.size()); });
    for_each_within<Parameter>(texture, [&](const Parameter& parameter) {
        if (parameter.texture) earlier("texture", *parameter.texture);
        require_value(is_light_or_colour(parameter.factor), "a colour is negative or not finite");
    });
    require_value(floats_are_finite(texture), "its to_uv is not finite");
}

void PartCheck::operator()(const MaterialDescription& material) const {
    const bool may_be_negative = std::holds_alternative<BumpMapMaterial>(material);
    for_each_within<MaterialId>(material, [&](MaterialId id) { earlier("material", id); });
    for_each_within<Parameter>(material, [&](const Parameter& parameter) {
        if (parameter.texture) reference("texture", *parameter.texture, scene_.textures.size());
        require_value(floats_are_finite(parameter.factor), "a parameter is not finite");
        require_value(may_be_negative || is_light_or_colour(parameter.factor),
                      "a parameter is negative");
    });
    require_value(floats_are_finite(material), "a number is not finite");
    const auto check_eta = [&](const auto& kind) {
        if constexpr (requires { kind.eta > 0; })
            require_value(kind.eta > 0, "eta must be above 0");
    };
    std::visit(check_eta, material);
    if (const auto* pbr = std::get_if<PbrMaterial>(&material)) {
        require_value(pbr->ior >= 0, "ior is negative");
        require_value(!pbr->volume || pbr->volume->attenuation_distance > 0,
                      "attenuation_distance must be above 0");
    }
    const auto* plastic = std::get_if<PlasticMaterial>(&material);
    if (plastic != nullptr && plastic->roughness && !has_one_alpha(*plastic->roughness)) {
        fail("a rough plastic's alpha must be one number, the same along u and v");
    }
}

void PartCheck::triangles(const Mesh& mesh) const {
    const size_t count = mesh.positions.size();
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const uint32_t corner = std::ranges::max(mesh.triangles[i]);
        if (corner >= count) {
            fail(fmt::format("triangle {} refers to position {}, but there are {}", i, corner,
                             count));
        }
    }
}

void PartCheck::mesh(const Mesh& mesh) const {
    const size_t count = mesh.positions.size();
    for (size_t i = 0; i < count; ++i) {
        if (is_within_reach(mesh.positions[i])) continue;
        fail(fmt::format("position {} is {}", i,
                         is_finite(mesh.positions[i]) ? "beyond 1e300" : "not finite"));
    }
    const auto attribute = [&](const char* what, const auto& values) {
        if (!values.empty() && values.size() != count) {
            fail(fmt::format("it has {} {}s, but {} positions", values.size(), what, count));
        }
        for (size_t i = 0; checks_values_ && i < values.size(); ++i) {
            if (!floats_are_finite(values[i])) fail(fmt::format("{} {} is not finite", what, i));
        }
    };
    attribute("normal", mesh.normals);
    attribute("uv", mesh.uvs);
    attribute("colour", mesh.colours);
    attribute("alpha", mesh.alphas);
    attribute("second uv", mesh.second_uvs);
    attribute("tangent", mesh.tangents);
    triangles(mesh);
}

void PartCheck::emission(const Parameter& radiance) const {
    if (radiance.texture) reference("texture", *radiance.texture, scene_.textures.size());
    require_value(is_light_or_colour(radiance.factor), "its light is negative or not finite");
}

void PartCheck::operator()(const Shape& shape) const {
    reference("material", shape.material, scene_.materials.size());
    if (shape.radiance) emission(*shape.radiance);
    for (const std::optional<MediumId> side : {shape.interior, shape.exterior}) {
        if (side) reference("medium", *side, scene_.media.size());
    }
    const auto check_geometry = [&](const auto& geometry) {
        if constexpr (requires { geometry.to_world; }) {
            (*this)(geometry.to_world);
        } else {
            mesh(geometry);
        }
    };
    std::visit(check_geometry, shape.geometry);
}

void PartCheck::operator()(const Transform& transform) const {
    if (!is_finite(transform)) fail("its transform is not finite");
    for (const Vec3d column : {transform.x, transform.y, transform.z, transform.origin}) {
        if (!is_within_reach(column)) fail("its transform has a number beyond 1e300");
    }
}

void PartCheck::operator()(const Instance& instance) const {
    reference("group", instance.group, scene_.groups.size());
    (*this)(instance.to_world);
}

void PartCheck::axes(const Transform& to_world) const {
    require_value(is_finite(to_world), "its transform is not finite");
    const Transform unit{normalize(to_world.x), normalize(to_world.y), normalize(to_world.z)};
    require_value(std::abs(unit.determinant()) > 1e-13, "its transform flattens space");
}

void PartCheck::operator()(const LightDescription& light) const {
    if (const auto* point = std::get_if<PointLight>(&light)) {
        require_value(is_finite(point->position), "its position is not finite");
        emission({point->intensity});
    } else if (const auto* spot = std::get_if<SpotLight>(&light)) {
        axes(spot->to_world);
        emission(spot->intensity);
        require_value(spot->cutoff_degrees > 0 && spot->cutoff_degrees <= 180,
                      "cutoff_degrees must be above 0 and at most 180");
        require_value(spot->beam_degrees >= 0, "beam_degrees must be at least 0");
        const Vec2 screen = spot->screen.value_or(Vec2{1, 1});
        require_value(floats_are_finite(screen) && std::min(screen.x, screen.y) > 0,
                      "its screen must have a width and a height");
    } else {
        const auto& sun = std::get<DirectionalLight>(light);
        require_value(is_finite(normalize(sun.direction)), "its direction is zero or not finite");
        emission({sun.irradiance});
    }
}

void PartCheck::operator()(const Sky& sky) const {
    if (sky.map) reference("bitmap", *sky.map, scene_.bitmaps.size());
    emission({sky.radiance});
    axes(sky.to_world);
}

void PartCheck::operator()(const CameraDescription& camera) const {
    axes(camera.to_world);
    require_value(camera.projection == Projection::Orthographic ||
                      (camera.fov_degrees > 0 && camera.fov_degrees < 180),
                  "fov_degrees must be between 0 and 180");
    require_value(std::isfinite(camera.aperture_radius) && camera.aperture_radius >= 0,
                  "aperture_radius is negative or not finite");
    require_value(camera.aperture_radius == 0 || camera.focus_distance > 0,
                  "focus_distance must be above 0");
    require_value(std::isfinite(camera.near_clip) && camera.near_clip < camera.far_clip,
                  "near_clip must be finite, and below far_clip");
    require_value(
        std::isnormal(camera.aspect_ratio.value_or(1)) && camera.aspect_ratio.value_or(1) > 0,
        "aspect_ratio must be above 0");
    require_value(floats_are_finite(camera.shift), "its shift is not finite");
}

void PartCheck::operator()(const SceneSettings& settings) const {
    require_value(settings.width.value_or(1) > 0 && settings.height.value_or(1) > 0,
                  "width and height must be above 0");
    require_value(settings.spp != 0U, "spp must be above 0");
    require_value(settings.max_depth.value_or(0) >= -1, "max_depth must be at least -1");
    require_value(settings.roulette_depth.value_or(1) > 0, "roulette_depth must be above 0");
    const float width = settings.filter ? settings.filter->width.value_or(1) : 1;
    require_value(std::isfinite(width) && width > 0, "the filter's width must be above 0");
    if (!settings.crop) return;
    const Crop& crop = *settings.crop;
    require_value(std::min(crop.x, crop.y) >= 0 && std::min(crop.width, crop.height) > 0 &&
                      crop.width <= settings.width.value_or(0) - crop.x &&
                      crop.height <= settings.height.value_or(0) - crop.y,
                  "the crop must lie within the width and height");
}

void PartCheck::operator()(const SpacePin& space) const {
    int exponent = 0;
    if (!is_finite(space.centre)) fail("its centre is not finite");
    if (std::frexp(space.scale, &exponent) != 0.5) fail("its scale must be a power of two");
}

void validate(const SceneDescription& scene, bool checks_values) {
    const auto each = [&](const char* list, const auto& parts, const PartName* outer = nullptr) {
        for (size_t i = 0; i < parts.size(); ++i) {
            PartCheck(scene, {list, i, outer}, checks_values)(parts[i]);
        }
    };
    each("bitmaps", scene.bitmaps);
    each("textures", scene.textures);
    each("materials", scene.materials);
    each("media", scene.media);
    if (scene.camera_medium) {
        PartCheck(scene, {"camera_medium"})
            .reference("medium", *scene.camera_medium, scene.media.size());
    }
    each("shapes", scene.shapes);
    for (size_t i = 0; i < scene.groups.size(); ++i) {
        const PartName group{"groups", i};
        each("shapes", scene.groups[i].shapes, &group);
        if (const auto& pin = scene.groups[i].pin) PartCheck(scene, group)(pin->space);
    }
    each("instances", scene.instances);
    each("lights", scene.lights);
    each("cameras", scene.cameras);
    if (scene.sky) PartCheck(scene, {"sky"}, checks_values)(*scene.sky);
    if (scene.space) PartCheck(scene, {"space"})(*scene.space);
    PartCheck(scene, {"settings"}, checks_values)(scene.settings);
}

}  // namespace rekindle
