#include "import/mitsuba/textures.h"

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
    if (plugin.type() != "checkerboard") {
        plugin.fail_unsupported("bitmap, checkerboard, mesh_attribute, scale and constant spectra");
    }
    CheckerboardTexture texture;
    texture.color0 = read(plugin, "color0", role, texture.color0);
    texture.color1 = read(plugin, "color1", role, texture.color1);
    texture.to_uv = read_to_uv(plugin, builder_);
    return Parameter{.texture = builder_.scene.add(texture)};
}

Parameter TextureReader::read_vertex_colours(const Plugin& plugin) {
    if (plugin.text("name") != "vertex_color") plugin.fail("name", "must be \"vertex_color\"");
    return {splat(float(plugin.non_negative("scale").value_or(1))),
            builder_.scene.add(VertexColourTexture{})};
}

std::optional<Parameter> TextureReader::read_bitmap(const Plugin& plugin) {
    constexpr std::array wraps{TextureWrap::Repeat, TextureWrap::Mirror, TextureWrap::Clamp};
    const Element& element = plugin.element();
    plugin.ignore({"accel", "format", "cache", "max_anisotropy"});
    BitmapTexture texture{.to_uv = read_to_uv(plugin, builder_),
                          .wrap = wraps[plugin.choice("wrap_mode", {"repeat", "mirror", "clamp"})]};
    const size_t filter = plugin.choice("filter_type", {"bilinear", "nearest", "ewa", "trilinear"});
    if (filter == 1) texture.filter = TextureFilter::Nearest;
    if (filter > 1) builder_.warn(element.place(), "ewa and trilinear filters became bilinear");

    const double gamma = element.legacy ? plugin.number("gamma").value_or(0) : 0;
    if (gamma > 0 && gamma != 1) builder_.warn(element.place(), "a bitmap's gamma became sRGB");
    const bool raw = plugin.flag("raw").value_or(gamma == 1);

    const auto name = plugin.text("filename");
    if (!name) plugin.fail("filename", "is missing");
    const Folders folders = document_.search_path(element);
    const auto file = find_file(*name, folders);
    if (!file) {
        builder_.warn(element.place(), "the texture " + not_found(*name, folders));
        return std::nullopt;
    }
    texture.bitmap = builder_.bitmap(*file, raw ? BitmapUse::Raw : BitmapUse::Colour);
    return Parameter{.texture = builder_.scene.add(texture)};
}

/// The 0.5 dialect's product of a texture and a constant, which bump maps use.
Parameter TextureReader::read_scaled(const Plugin& plugin, Role role) {
    const Parameter scale = read(plugin, "scale", role == Role::Number ? role : Role::Coefficient);
    if (scale.texture) plugin.fail("scale", "cannot be a texture");
    Element* inner = plugin.take_one("texture");
    Parameter value = inner != nullptr ? read(*inner, role, uniform(0.5F))
                                       : read(plugin, "value", role, uniform(0.5F));
    value.factor *= scale.factor;
    return value;
}

}  // namespace rekindle::mitsuba
