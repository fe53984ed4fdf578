// From a glTF material's references to textures of the scene.
#pragma once

#include "import/gltf/document.h"

namespace rekindle::gltf {

/// A material's use of a texture, with its `KHR_texture_transform`.
struct TextureUse {
    int texture = none;
    int uv_set = 0;
    UvTransform to_uv = {};

    /// From a reference such as `normalTexture`, which may be absent.
    static TextureUse of(Value reference);
};

enum class ImagePart : uint8_t { Colour, Raw, Alpha };

/// Bitmaps are empty until the builder has run its deferred work, which must happen while the
/// document lives.
class TextureReader {
public:
    explicit TextureReader(Document& document) : document_(document) {}

    /// Nothing if there is no texture, or its image is missing.
    std::optional<TextureId> read(const TextureUse& use, ImagePart part,
                                  TextureChannel channel = TextureChannel::All);

private:
    std::optional<BitmapId> bitmap(int image, ImagePart part);

    Document& document_;
};

}  // namespace rekindle::gltf
