// From a glTF material's references to textures of the scene.
#pragma once

#include "import/gltf/document.h"

namespace rekindle::gltf {

/// A material's use of a texture, with its `KHR_texture_transform`.
struct TextureUse {
    int texture = -1;  ///< none if negative
    int uv_set = 0;
    UvTransform to_uv = {};

    static TextureUse of(int texture, int uv_set, const tinygltf::Value& transform);
    /// From a reference in the core of glTF, which tinygltf has read into one of its structs.
    template <typename Info>
    static TextureUse of(const Info& info) {
        return of(info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    }
    /// From a reference within an extension.
    static TextureUse in(const tinygltf::Value& object, const std::string& key);
};

enum class ImagePart : uint8_t { Colour, Raw, Alpha };

/// Bitmaps are empty until the builder has run its deferred work, which must happen while the document
/// lives.
class TextureReader {
public:
    explicit TextureReader(Document& document) : document_(document) {}

    /// Nothing if there is no texture, or its image is missing.
    std::optional<TextureId> read(const TextureUse& use, ImagePart part,
                                  TextureChannel channel = TextureChannel::All);

private:
    std::optional<BitmapId> bitmap(int image, ImagePart part);

    Document& document_;
    std::map<std::pair<std::filesystem::path, ImagePart>, BitmapId> bitmaps_;
};

}  // namespace rekindle::gltf
