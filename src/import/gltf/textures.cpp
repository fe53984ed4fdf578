#include "import/gltf/textures.h"

#include <fmt/core.h>

#include "import/bitmap_file.h"

namespace rekindle::gltf {
namespace {

/// The values of a sampler's properties, which are OpenGL's.
constexpr int gl_nearest = 9728;
constexpr int gl_repeat = 10497;
constexpr int gl_clamp_to_edge = 33071;
constexpr int gl_mirrored_repeat = 33648;

Vec2 pair_or(Value list, Vec2 fallback) {
    return list ? Vec2{float(list[0].number()), float(list[1].number())} : fallback;
}

TextureWrap wrap_of(const Document& document, int sampler, std::string_view axis) {
    const int code = document.get("samplers", sampler)[axis].integer(gl_repeat);
    switch (code) {
        case gl_repeat: return TextureWrap::Repeat;
        case gl_mirrored_repeat: return TextureWrap::Mirror;
        case gl_clamp_to_edge: return TextureWrap::Clamp;
        default:
            document.warn(fmt::format("samplers[{}]: {} is not a wrapping mode, so it repeats",
                                      sampler, code));
            return TextureWrap::Repeat;
    }
}

}  // namespace

TextureUse TextureUse::of(Value reference) {
    const Value transform = reference.extension("KHR_texture_transform");
    const double angle = transform["rotation"].number(0);
    const auto cosine = float(std::cos(angle));
    const auto sine = float(std::sin(angle));
    const Vec2 scale = pair_or(transform["scale"], {1, 1});
    return {reference["index"].index(),
            transform["texCoord"].integer(reference["texCoord"].integer(0)),
            {Vec2{cosine, -sine} * scale.x, Vec2{sine, cosine} * scale.y,
             pair_or(transform["offset"], {0, 0})}};
}

std::optional<TextureId> TextureReader::read(const TextureUse& use, ImagePart part,
                                             TextureChannel channel) {
    if (use.texture == none) return std::nullopt;
    const Value source = document_.get("textures", use.texture);
    // A texture may have its image in several formats. The first that can be read is taken.
    bool has_source = false;
    std::optional<BitmapId> image;
    for (const Value format :
         {source, source.extension("EXT_texture_webp"), source.extension("KHR_texture_basisu")}) {
        if (image || !format["source"]) continue;
        has_source = true;
        image = bitmap(format["source"].index(), part);
    }
    if (!has_source)
        document_.warn("textures without a PNG, JPEG, WebP or KTX2 image were ignored");
    if (!image) return std::nullopt;

    BitmapTexture texture{.bitmap = *image, .to_uv = use.to_uv, .channel = channel};
    if (const int sampler = source["sampler"].index(); sampler != none) {
        if (document_.get("samplers", sampler)["magFilter"].integer() == gl_nearest) {
            texture.filter = TextureFilter::Nearest;
        }
        texture.wrap = wrap_of(document_, sampler, "wrapS");
        texture.wrap_v = wrap_of(document_, sampler, "wrapT");
    }
    return document_.scene().add(texture);
}

std::optional<BitmapId> TextureReader::bitmap(int image, ImagePart part) {
    const std::optional<ImageData> data = document_.image(image);
    if (!data) return std::nullopt;
    constexpr std::array uses{BitmapUse::Colour, BitmapUse::Raw, BitmapUse::Alpha};
    return document_.builder().texture_bitmap(document_.place(), data->name, uses.at(size_t(part)),
                                              data->bytes);
}

}  // namespace rekindle::gltf
