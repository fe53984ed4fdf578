#include "import/mitsuba/textures.h"

#include <algorithm>

#include "import/mitsuba/transforms.h"

namespace rekindle::mitsuba {

Parameter TextureReader::read(const Plugin& plugin, std::string_view name, Role role,
                              Parameter fallback) {
    Element* property = plugin.take(name);
    return property == nullptr ? fallback : read(*property, role, fallback);
}

Parameter TextureReader::read(Element& element, Role role, Parameter fallback) {
    if (const auto colour = read_colour(element, role, document_, builder_)) return {*colour};
    if (element.tag != "texture" && element.tag != "spectrum") {
        element.fail("a colour or a texture is needed here, not <" + element.tag + ">");
    }
    const auto make = [&] { return read_texture(Plugin(element), role); };
    return caches_[role].get(element, make).value_or(fallback);
}

Rgb TextureReader::read_emission(const Plugin& plugin, std::string_view name) {
    const Parameter value = read(plugin, name, Role::Emission);
    if (value.texture) plugin.fail(name, "cannot be a texture");
    return value.factor;
}

std::optional<Parameter> TextureReader::read_texture(const Plugin& plugin, Role role) {
    if (plugin.type() == "bitmap") return read_bitmap(plugin);
    if (plugin.type() == "scale") return read_scaled(plugin, role);
    if (plugin.type() == "mesh_attribute") return read_vertex_colours(plugin);
    if (plugin.type() == "vertexcolors") {
        return Parameter{.texture = builder_.scene.add(VertexColourTexture{})};
    }
    if (plugin.type() == "gridtexture") return read_grid(plugin, role);
    if (plugin.type() != "checkerboard") {
        plugin.fail_unsupported(
            "bitmap, checkerboard, gridtexture, mesh_attribute, scale and constant spectra");
    }
    CheckerboardTexture texture;
    texture.color0 = read(plugin, "color0", role, texture.color0);
    texture.color1 = read(plugin, "color1", role, texture.color1);
    texture.to_uv = read_to_uv(plugin, builder_);
    return Parameter{.texture = builder_.scene.add(texture)};
}

Parameter TextureReader::read_vertex_colours(const Plugin& plugin) {
    const std::string_view name = plugin.text("name").value_or("");
    if (!name.starts_with("vertex_") && !name.starts_with("face_")) {
        plugin.fail("name", "must start with \"vertex_\" or \"face_\", as \"vertex_color\" does");
    }
    return {splat(float(plugin.non_negative("scale").value_or(1))),
            builder_.scene.add(VertexColourTexture{})};
}

std::optional<Parameter> TextureReader::read_bitmap(const Plugin& plugin) {
    const Element& element = plugin.element();
    plugin.ignore({"accel", "format", "cache", "max_anisotropy"});
    const TextureWrap wrap = read_wrap(plugin, "wrap_mode", TextureWrap::Repeat);
    BitmapTexture texture{.to_uv = read_to_uv(plugin, builder_),
                          .wrap = read_wrap(plugin, "wrap_mode_u", wrap)};
    if (const TextureWrap v = read_wrap(plugin, "wrap_mode_v", wrap); v != texture.wrap) {
        texture.wrap_v = v;
    }
    const size_t filter = plugin.choice("filter_type", {"bilinear", "nearest", "ewa", "trilinear"});
    if (filter == 1) texture.filter = TextureFilter::Nearest;
    if (filter > 1) builder_.warn(element.place(), "ewa and trilinear filters became bilinear");

    const double gamma = element.legacy ? plugin.number("gamma").value_or(0) : 0;
    if (gamma > 0 && gamma != 1) builder_.warn(element.place(), "a bitmap's gamma became sRGB");
    const bool raw = plugin.flag("raw").value_or(gamma == 1);

    const auto name = plugin.text("filename");
    if (!name) plugin.fail("filename", "is missing");
    const BitmapUse use = raw ? BitmapUse::Raw : BitmapUse::Colour;
    const size_t channel = plugin.choice("channel", {"", "r", "g", "b", "a"});
    const auto bitmap =
        builder_.find_texture(element.place(), *name, document_.search_path(element),
                              channel == 4 ? BitmapUse::Opacity : use);
    if (!bitmap) return std::nullopt;
    texture.bitmap = *bitmap;
    constexpr std::array channels{TextureChannel::All, TextureChannel::Red, TextureChannel::Green,
                                  TextureChannel::Blue, TextureChannel::All};
    texture.channel = channels[channel];
    return Parameter{.texture = builder_.scene.add(texture)};
}

TextureWrap TextureReader::read_wrap(const Plugin& plugin, std::string_view name,
                                     TextureWrap fallback) {
    if (!plugin.has(name)) return fallback;
    const size_t mode =
        plugin.choice(name, {"repeat", "mirror", "clamp", "zero", "one", "black", "white"});
    if (mode > 2) builder_.warn(plugin.element().place(), "a bitmap's plain border became clamp");
    return mode == 0 ? TextureWrap::Repeat : mode == 1 ? TextureWrap::Mirror : TextureWrap::Clamp;
}

/// The 0.5 dialect's lines along whole values of u and v, drawn into a bitmap.
Parameter TextureReader::read_grid(const Plugin& plugin, Role role) {
    constexpr int side = 100;
    const Rgb background = read(plugin, "color0", role, uniform(0.2F)).factor;
    const Rgb line = read(plugin, "color1", role, uniform(0.4F)).factor;
    const double half_width = side * plugin.non_negative("line_width").value_or(0.01);
    const auto gap = [&](int i) {
        return std::clamp(std::min(i + 1, side - i) - half_width, 0.0, 1.0);
    };
    std::vector<float> values;
    for (int i = 0; i < side * side; ++i) {
        const Rgb colour = lerp(line, background, float(gap(i % side) * gap(i / side)));
        values.insert(values.end(), {colour.x, colour.y, colour.z});
    }
    const BitmapTexture texture{.bitmap = BitmapId(builder_.scene.bitmaps.size()),
                                .to_uv = read_to_uv(plugin, builder_),
                                .filter = TextureFilter::Nearest};
    builder_.scene.bitmaps.push_back({side, side, 3, std::move(values)});
    return {.texture = builder_.scene.add(texture)};
}

/// The 0.5 dialect's product of a texture and a constant, which bump maps use.
Parameter TextureReader::read_scaled(const Plugin& plugin, Role role) {
    const Parameter scale = read(plugin, "scale", role == Role::Number ? role : Role::Coefficient);
    if (scale.texture) plugin.fail("scale", "cannot be a texture");
    Element* inner = plugin.take_one("texture");
    Parameter value = inner != nullptr ? read(*inner, role, uniform(0.5F))
                                       : read(plugin, "value", role, uniform(0.5F));
    value.factor *= scale.factor;
    if (!is_finite(value.factor)) plugin.fail("scale", "is too large");
    return value;
}

}  // namespace rekindle::mitsuba
