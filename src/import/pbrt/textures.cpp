#include "import/pbrt/textures.h"

#include "import/bitmap_file.h"
#include "import/limits.h"
#include "scene/texture_table.h"

namespace rekindle::pbrt {
namespace {

/// The exponent that decodes an image's values, or 0 for sRGB's curve.
double read_gamma(const Statement& user, const std::string& encoding) {
    if (encoding == "sRGB") return 0;
    if (encoding == "linear") return 1;
    const auto gamma = encoding.starts_with("gamma ") ? parse_number(encoding.substr(6)) : 0.0;
    if (!gamma || *gamma <= 0) user.fail("encoding", "must be sRGB, linear or like \"gamma 2.2\"");
    return *gamma;
}

/// From the values as a file stores them. A number is the mean of the channels.
Bitmap decoded(const Bitmap& raw, bool is_number, double gamma) {
    if (raw.channels == 1 && gamma == 0 &&
        std::holds_alternative<std::vector<uint8_t>>(raw.values)) {
        return {raw.width, raw.height, 1, raw.values, true};
    }
    const auto decode = [&](float value) {
        return gamma == 0 ? linear_from_srgb(value) : float(std::pow(value, gamma));
    };
    return draw_bitmap(raw.width, raw.height, is_number ? 1 : raw.channels, [&](int x, int y) {
        const Rgb encoded = texel(raw, x, y);
        const Rgb colour{decode(encoded.x), decode(encoded.y), decode(encoded.z)};
        return is_number ? splat(sum(colour) / 3) : colour;
    });
}

Parameter not_negative(const Parameter& value, const Statement& user, std::string_view key) {
    if (max_component(-value.factor) > 0) user.fail(key, "must not be negative");
    return value;
}

}  // namespace

Parameter TextureReader::colour(const Statement& user, std::string_view key, Rgb fallback) {
    return not_negative(read(user, key, {fallback}, false), user, key);
}

Parameter TextureReader::reflectance(const Statement& user, std::string_view key, float fallback) {
    const Parameter value = colour(user, key, splat(fallback));
    if (max_component(value.factor) <= 1) return value;
    return baker.bake("clamp", {value}, [](auto in) { return min(in[0], splat(1)); }, user.place);
}

Parameter TextureReader::number(const Statement& user, std::string_view key, float fallback) {
    return not_negative(read(user, key, uniform(fallback), true), user, key);
}

Parameter TextureReader::height(const Statement& user, std::string_view key) {
    return read(user, key, uniform(0), true);
}

Parameter TextureReader::read(const Statement& user, std::string_view key, Parameter fallback,
                              bool is_number) {
    const Argument* argument = user.find(key);
    if (argument == nullptr) return fallback;
    if (argument->type != "texture") {
        const Rgb value = colours.read(user, key, {});
        return {is_number && argument->type != "float" ? splat(luminance(value)) : value};
    }
    const std::string name = user.text(key);
    const Statement* as_number = document_.number_textures.find(name, user);
    const Statement* as_colour = document_.colour_textures.find(name, user);
    is_number = as_number != nullptr && (is_number || as_colour == nullptr);
    const Statement* texture = is_number ? as_number : as_colour;
    if (texture == nullptr) user.place.fail("no texture is named " + in_quotes(name));

    if (!read_.contains({texture, is_number})) {
        if (!open_.insert(texture).second) user.place.fail(in_quotes(name) + " refers to itself");
        limits::nesting.check(open_.size(), user.place);
        read_[{texture, is_number}] = read_texture(*texture, is_number);
        texture->warn_of_unused(builder_);
        open_.erase(texture);
    }
    return read_[{texture, is_number}].value_or(fallback);
}

std::optional<Parameter> TextureReader::read_texture(const Statement& texture, bool is_number) {
    const std::string& type = texture.type;
    if (type == "constant") return read(texture, "value", {}, is_number);
    if (type == "imagemap") return read_image_map(texture, is_number);
    if (type == "scale") return read_product(texture, is_number);
    if (type == "checkerboard") return read_checkerboard(texture, is_number);
    if (type == "bilerp") return read_bilerp(texture);
    if (type == "mix" || type == "directionmix") {
        return baker.bake(
            "mix",
            {read(texture, "tex1", uniform(0), is_number), read(texture, "tex2", {}, is_number),
             read(texture, "amount", uniform(0.5F), true)},
            [](auto in) { return lerp(in[0], in[1], in[2].x); }, texture.place);
    }
    if (!is_one_of(type, {"dots", "fbm", "marble", "ptex", "uv", "windy", "wrinkled"})) {
        texture.fail_unsupported("imagemap, constant, scale, mix, checkerboard and bilerp");
    }
    texture.ignore_rest();
    builder_.warn(texture.place, texture.description() + " is not supported, and became plain");
    return std::nullopt;
}

Parameter TextureReader::read_product(const Statement& texture, bool is_number) {
    const bool is_old = texture.has("tex1") || texture.has("tex2");
    const Parameter a = read(texture, is_old ? "tex1" : "tex", {}, is_number);
    const Parameter b = read(texture, is_old ? "tex2" : "scale", {}, is_number || !is_old);
    const Rgb factor = a.factor * b.factor;
    if (!is_finite(factor)) texture.fail("scale", "is too large");
    if (!a.texture || !b.texture) return {factor, a.texture ? a.texture : b.texture};
    const auto product = [](auto in) { return in[0] * in[1]; };
    return {factor, baker
                        .bake("product", {{.texture = a.texture}, {.texture = b.texture}}, product,
                              texture.place)
                        .texture};
}

Parameter TextureReader::read_checkerboard(const Statement& texture, bool is_number) {
    const UvTransform map = read_mapping(texture);
    if (texture.integer("dimension", 2, 2) != 2) {
        builder_.warn(texture.place, "a solid checkerboard became a flat one, in u and v");
    }
    texture.ignore({"aamode"});
    // A square is 1 wide in pbrt, and a half in the description.
    return baker.checkerboard({read(texture, "tex1", {}, is_number),
                               read(texture, "tex2", uniform(0), is_number),
                               {map.u * 0.5F, map.v * 0.5F, map.origin * 0.5F}},
                              texture.place);
}

/// An image of four texels, whose centres lie on the corners of the unit square.
Parameter TextureReader::read_bilerp(const Statement& texture) {
    const std::array corners{
        colours.read(texture, "v00", splat(0)), colours.read(texture, "v10", splat(0)),
        colours.read(texture, "v01", splat(1)), colours.read(texture, "v11", splat(1))};
    const UvTransform map = read_mapping(texture);
    const auto corner_at = [&](int x, int y) { return corners[2 * y + x]; };
    return {.texture = builder_.scene.add(BitmapTexture{
                .bitmap = baker.add(draw_bitmap(2, 2, 3, corner_at), texture.place),
                .to_uv = {map.u * 0.5F, map.v * 0.5F, map.origin * 0.5F + Vec2{0.25F, 0.25F}},
                .wrap = TextureWrap::Clamp})};
}

UvTransform TextureReader::read_mapping(const Statement& texture) {
    if (const std::string mapping = texture.text("mapping", "uv"); mapping != "uv") {
        texture.ignore({"v1", "v2"});
        builder_.warn(texture.place, "the mapping " + in_quotes(mapping) + " became \"uv\"");
    }
    return {{float(texture.number("uscale", 1)), 0},
            {0, float(texture.number("vscale", 1))},
            {float(texture.number("udelta", 0)), float(texture.number("vdelta", 0))}};
}

std::optional<Parameter> TextureReader::read_image_map(const Statement& texture, bool is_number) {
    texture.ignore({"maxanisotropy", "trilinear"});
    const std::string encoding =
        texture.text("encoding", texture.flag("gamma", true) ? "" : "linear");
    if (!texture.has("filename")) texture.fail("filename", "is missing");
    auto found = image(texture, "filename", is_number, encoding);
    if (!found) {
        texture.ignore_rest();
        return std::nullopt;
    }
    const UvTransform map = read_mapping(texture);
    found->to_uv = {map.u, map.v * -1.0F, {map.origin.x, 1 - map.origin.y}};
    if (texture.text("filter") == "point") found->filter = TextureFilter::Nearest;
    if (const std::string wrap = texture.text("wrap", "repeat"); wrap != "repeat") {
        found->wrap = TextureWrap::Clamp;
        if (wrap != "clamp") {
            builder_.warn(texture.place, "the wrap mode " + in_quotes(wrap) + " became \"clamp\"");
        }
    }
    const Parameter value{splat(float(texture.number("scale", 1))), builder_.scene.add(*found)};
    if (!texture.flag("invert", false)) return value;
    return baker.bake("invert", {value}, [](auto in) { return splat(1) - in[0]; }, texture.place);
}

std::optional<BitmapTexture> TextureReader::image(const Statement& user, std::string_view key,
                                                  bool is_number, const std::string& encoding) {
    const std::string name = user.text(key);
    if (!user.has(key)) return std::nullopt;
    const bool has_floats = is_one_of(lower_case(std::filesystem::path(name).extension().string()),
                                      {".exr", ".pfm", ".hdr"});
    const double gamma = has_floats ? 1 : read_gamma(user, encoding.empty() ? "sRGB" : encoding);
    // A number is the image's alpha, if it has any.
    const BitmapUse use =
        is_number ? BitmapUse::Opacity : (gamma == 0 ? BitmapUse::Colour : BitmapUse::Raw);
    const auto stored =
        builder_.find_texture(user.place, name, search_path(user.place, builder_), use);
    if (!stored) return std::nullopt;
    const auto [entry, is_new] = decoded_.try_emplace({*stored, gamma}, *stored);
    if (is_new && (is_number || (gamma != 0 && gamma != 1))) {
        builder_.run_deferred();
        const Bitmap& raw = builder_.scene.bitmaps[*stored];
        entry->second = baker.add(decoded(raw, is_number, gamma), user.place);
    }
    return BitmapTexture{entry->second, {{1, 0}, {0, -1}, {0, 1}}};
}

/// pbrt's green leans towards a rising v, and glTF's towards a falling one.
std::optional<Parameter> TextureReader::normal_map(const Statement& material) {
    std::optional<BitmapTexture> map = image(material, "normalmap", false, "linear");
    if (!map) return std::nullopt;
    const auto [entry, is_new] = normal_maps_.try_emplace(map->bitmap);
    if (is_new) {
        builder_.run_deferred();
        const Bitmap& stored = builder_.scene.bitmaps[map->bitmap];
        const auto turned = [&](int x, int y) {
            const Rgb lean = texel(stored, x, y);
            return Rgb{lean.x, max(1 - lean.y, 0.0F), lean.z};
        };
        entry->second =
            baker.add(draw_bitmap(stored.width, stored.height, 3, turned), material.place);
    }
    map->bitmap = entry->second;
    return Parameter{.texture = builder_.scene.add(*map)};
}

}  // namespace rekindle::pbrt
