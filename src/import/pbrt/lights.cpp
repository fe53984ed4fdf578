#include "import/pbrt/lights.h"

#include <algorithm>
#include <numbers>

#include "import/bitmap_file.h"
#include "import/pbrt/sky.h"
#include "import/pbrt/transforms.h"
#include "scene/texture_table.h"

namespace rekindle::pbrt {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// The factor that turns the `actual` power or illuminance of a light into the one that it asks
/// for.
double factor_for(const Statement& light, std::string_view key, double actual) {
    const double wanted = light.number(key, 0);
    return wanted > 0 && actual > 0 ? wanted / actual : 1;
}

Vec3d read_aim(const Statement& light) {
    const Vec3d aim = normalize(light.point("to", {0, 0, 1}) - light.point("from", {}));
    if (!is_finite(aim)) light.fail("to", "must differ from \"from\"");
    return aim;
}

std::string_view picture_key(const Statement& light) {
    return light.has("mapname") ? "mapname" : "filename";
}

std::filesystem::path picture_file(const Statement& light, SceneBuilder& builder) {
    const std::string_view key = picture_key(light);
    if (!light.has(key)) light.fail(key, "is missing");
    return require_file("the light's image", light.text(key), light.place, builder);
}

}  // namespace

void LightReader::read(const Statement& light) {
    light.ignore({"nsamples", "samples"});
    const Transform to_world = view_.world * light.transform;
    require_invertible(to_world, light.place);
    std::vector<LightDescription>& lights = builder_.scene.lights;
    if (light.type == "point" || light.type == "goniometric") {
        lights.emplace_back(read_point(light, to_world));
    } else if (light.type == "spot") {
        lights.emplace_back(read_spot(light, to_world));
    } else if (light.type == "projection") {
        lights.emplace_back(read_projector(light, to_world));
    } else if (light.type == "distant") {
        lights.emplace_back(
            DirectionalLight{normalize(to_world.vector(read_aim(light))),
                             strength(light, "L", factor_for(light, "illuminance", 1))});
    } else if (light.type == "infinite") {
        read_sky(light, to_world);
    } else {
        light.fail_unsupported("point, spot, projection, goniometric, distant and infinite");
    }
    light.warn_of_unused(builder_);
}

AreaLight LightReader::read_area(const Statement& light) {
    if (!is_one_of(light.type, {"diffuse", "area"})) light.fail_unsupported("diffuse");
    light.ignore({"nsamples", "samples"});
    AreaLight area{.radiance = {},
                   .two_sided = light.flag("twosided", false),
                   .is_power = light.number("power", 0) > 0};
    if (const auto picture = textures_.image(light, "filename", false, "")) {
        area.radiance.texture = builder_.scene.add(*picture);
    }
    const double mean = area.is_power ? luminance(textures_.baker.mean(area.radiance)) : 1;
    area.radiance.factor =
        strength(light, "L", factor_for(light, "power", area.two_sided ? 2 * mean : mean));
    light.warn_of_unused(builder_);
    return area;
}

PointLight LightReader::read_point(const Statement& light, const Transform& to_world) {
    double mean = 1;
    if (light.type == "goniometric" && light.has(picture_key(light))) {
        builder_.warn(light.place, "a goniometric light became a point light of the same power");
        const TextureId picture = builder_.scene.add(BitmapTexture{read_picture(light)});
        mean = sum(textures_.baker.mean({.texture = picture})) / 3;
    }
    return {to_world.point(light.point("from", {})),
            strength(light, "I", mean * factor_for(light, "power", 2 * full_turn * mean))};
}

SpotLight LightReader::read_spot(const Statement& light, const Transform& to_world) {
    const double cutoff = std::min(light.positive("coneangle", 30), 180.0);
    const double beam = std::max(cutoff - light.non_negative("conedeltaangle", 5), 0.0);
    if (beam < cutoff)
        builder_.warn(light.place, "a spot light's edge fades linearly with the angle");
    const double solid_angle =
        full_turn * (1 - (std::cos(radians(beam)) + std::cos(radians(cutoff))) / 2);
    const Vec3d aim = normalize(to_world.vector(read_aim(light)));
    const Frame axes = Frame::around(to_float(aim));
    return {{to_double(axes.x), to_double(axes.y), aim, to_world.point(light.point("from", {}))},
            {strength(light, "I", factor_for(light, "power", solid_angle))},
            cutoff,
            beam};
}

/// A spot light whose cone just holds the picture, which has a black border.
SpotLight LightReader::read_projector(const Statement& light, const Transform& to_world) {
    const double fov = light.positive("fov", light.has("mapname") ? 45 : 90);
    if (fov >= 180) light.fail("fov", "must be below 180 degrees");
    const BitmapId id = read_picture(light);
    const Bitmap& picture = builder_.scene.bitmaps[id];
    const int width = picture.width;
    const int height = picture.height;
    const double pixel = 2 * std::tan(radians(fov / 2)) / std::min(width, height);  // at z = 1
    double power = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Vec3d at{(x + 0.5 - width / 2.0) * pixel, (y + 0.5 - height / 2.0) * pixel, 1};
            power += luminance(texel(picture, x, y)) * pixel * pixel / std::pow(length(at), 3);
        }
    }
    Bitmap framed = draw_bitmap(width + 2, height + 2, 3, [&](int x, int y) {
        return x > 0 && y > 0 && x <= width && y <= height ? texel(picture, x - 1, y - 1) : Rgb{};
    });
    const double diagonal = std::hypot(width, height);
    const Vec2 scale{float(diagonal / (width + 2)), float(-diagonal / (height + 2))};
    const TextureId texture = builder_.scene.add(
        BitmapTexture{textures_.baker.add(std::move(framed), light.place),
                      {{scale.x, 0}, {0, scale.y}, Vec2{0.5F, 0.5F} - scale * 0.5F},
                      TextureFilter::Nearest,
                      TextureWrap::Clamp});
    const double cutoff = std::atan(pixel * diagonal / 2) / radians(1);
    return {to_world,
            {strength(light, "I", factor_for(light, "power", power)), texture},
            cutoff,
            cutoff};
}

void LightReader::read_sky(const Statement& light, const Transform& to_world) {
    SceneDescription& scene = builder_.scene;
    const std::string_view key = picture_key(light);
    const bool has_map = !light.text(key).empty();
    if (scene.sky && (scene.sky->map || has_map)) {
        builder_.warn(
            light.place,
            "a scene has one sky, so of several infinite lights the first with a map is kept");
        light.ignore_rest();
        if (scene.sky->map) return;
    }
    if (!has_map) {
        const Rgb radiance = strength(light, "L", factor_for(light, "illuminance", full_turn / 2));
        scene.sky = Sky{scene.sky ? scene.sky->radiance + radiance : radiance};
        return;
    }
    std::vector<std::string> mended;
    Bitmap map = read_bitmap(picture_file(light, builder_), false, &mended);
    for (const std::string& message : mended) builder_.warn(light.place, message);
    if (map.width == map.height) {
        map = unfold_equal_area(map);
    } else if (key == "filename") {
        builder_.warn(light.place,
                      "the sky is not square, so it was read as latitude and longitude");
    }
    // pbrt takes a map's illuminance to be half of what it is.
    const double illuminance = light.has("illuminance") ? upward_illuminance(map) / 2 : 0;
    scene.sky = Sky{strength(light, "L", factor_for(light, "illuminance", illuminance)),
                    BitmapId(scene.bitmaps.size()), to_world * sky_axes};
    scene.bitmaps.push_back(std::move(map));
}

Rgb LightReader::strength(const Statement& light, std::string_view key, double factor) {
    const Rgb colour = textures_.colours.emission(light, key) * view_.gain;
    if (!is_finite(colour) || !(std::max(max_component(colour), 1.0F) * factor <= 1e30)) {
        light.fail(key, "is beyond the limit of 1e30, once it is scaled");
    }
    return colour * float(factor);
}

BitmapId LightReader::read_picture(const Statement& light) {
    const BitmapId id = builder_.bitmap(picture_file(light, builder_), BitmapUse::Colour);
    builder_.run_deferred();
    return id;
}

}  // namespace rekindle::pbrt
