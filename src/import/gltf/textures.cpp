#include "import/gltf/textures.h"

#include <fmt/core.h>

#include "import/bitmap_file.h"

namespace rekindle::gltf {
namespace {

Vec2 pair_or(const tinygltf::Value& object, const std::string& key, Vec2 fallback) {
    if (!object.Has(key)) return fallback;
    const tinygltf::Value& pair = object.Get(key);
    return {float(pair.Get(0).GetNumberAsDouble()), float(pair.Get(1).GetNumberAsDouble())};
}

TextureWrap wrap_of(const Document& document, int sampler, int code) {
    switch (code) {
        case TINYGLTF_TEXTURE_WRAP_REPEAT: return TextureWrap::Repeat;
        case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT: return TextureWrap::Mirror;
        case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE: return TextureWrap::Clamp;
        default: document.fail("samplers", sampler, fmt::format("{} is not a wrapping mode", code));
    }
}

}  // namespace

TextureUse TextureUse::of(int texture, int uv_set, const tinygltf::Value& transform) {
    const double angle = number_or(transform, "rotation", 0);
    const auto cosine = float(std::cos(angle));
    const auto sine = float(std::sin(angle));
    const Vec2 scale = pair_or(transform, "scale", {1, 1});
    return {texture,
            int(number_or(transform, "texCoord", uv_set)),
            {Vec2{cosine, -sine} * scale.x, Vec2{sine, cosine} * scale.y,
             pair_or(transform, "offset", {0, 0})}};
}

TextureUse TextureUse::in(const tinygltf::Value& object, const std::string& key) {
    if (!object.Has(key)) return {};
    const tinygltf::Value& info = object.Get(key);
    const auto& extensions = info.Get("extensions").Get<tinygltf::Value::Object>();
    return of(int(number_or(info, "index", -1)), int(number_or(info, "texCoord", 0)),
              extension(extensions, "KHR_texture_transform"));
}

std::optional<TextureId> TextureReader::read(const TextureUse& use, ImagePart part,
                                             TextureChannel channel) {
    if (use.texture < 0) return std::nullopt;
    const tinygltf::Texture& source = document_.model().textures[use.texture];
    if (source.source < 0) {
        document_.warn("textures without a PNG or JPEG image were ignored");
        return std::nullopt;
    }
    const std::optional<BitmapId> image = bitmap(source.source, part);
    if (!image) return std::nullopt;

    BitmapTexture texture{.bitmap = *image, .to_uv = use.to_uv, .channel = channel};
    if (source.sampler >= 0) {
        const tinygltf::Sampler& sampler = document_.model().samplers[source.sampler];
        if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) {
            texture.filter = TextureFilter::Nearest;
        }
        texture.wrap = wrap_of(document_, source.sampler, sampler.wrapS);
        texture.wrap_v = wrap_of(document_, source.sampler, sampler.wrapT);
    }
    return document_.scene().add(texture);
}

std::optional<BitmapId> TextureReader::bitmap(int image, ImagePart part) {
    const std::optional<ImageData> data = document_.image(image);
    if (!data) return std::nullopt;
    SceneDescription& scene = document_.scene();
    const auto id = BitmapId(scene.bitmaps.size());
    const auto [entry, is_new] = bitmaps_.try_emplace({data->name, part}, id);
    if (!is_new) return entry->second;

    document_.builder().count_image(data->name, data->bytes);
    scene.bitmaps.emplace_back();
    document_.builder().defer([&scene, id, part, data = *data] {
        const std::string file = data.bytes ? "" : read_file(data.name);
        const std::string_view bytes = data.bytes.value_or(file);
        scene.bitmaps[id] = part == ImagePart::Alpha
                                ? decode_alpha(data.name, bytes)
                                : decode_bitmap(data.name, bytes, part == ImagePart::Raw);
        return std::vector<Warning>{};
    });
    return id;
}

}  // namespace rekindle::gltf
