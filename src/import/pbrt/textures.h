#pragma once

#include "import/pbrt/baker.h"
#include "import/pbrt/colours.h"

namespace rekindle::pbrt {

/// Reads arguments that may be textures. A texture is read when something first needs it.
class TextureReader {
public:
    TextureReader(const Document& document, SceneBuilder& builder)
        : colours(document, builder), baker(builder), document_(document), builder_(builder) {}

    /// Not negative.
    Parameter colour(const Statement& user, std::string_view key, Rgb fallback);
    /// From 0 to 1.
    Parameter reflectance(const Statement& user, std::string_view key, float fallback);
    /// Not negative. It needs `Baker::as_number` before a material takes it.
    Parameter number(const Statement& user, std::string_view key, float fallback);
    /// As `number`, but of any sign.
    Parameter height(const Statement& user, std::string_view key);

    /// The image that an argument names, upright on a shape's coordinates. Nothing if there is no
    /// such argument, or, with a warning, no such file. `encoding` is as in an `imagemap`.
    std::optional<BitmapTexture> image(const Statement& user, std::string_view key, bool is_number,
                                       const std::string& encoding);

    /// A material's `normalmap`, if it has one, turned into one of glTF's.
    std::optional<Parameter> normal_map(const Statement& material);

    ColourReader colours;
    Baker baker;

private:
    Parameter read(const Statement& user, std::string_view key, Parameter fallback, bool is_number);
    std::optional<Parameter> read_texture(const Statement& texture, bool is_number);
    std::optional<Parameter> read_image_map(const Statement& texture, bool is_number);
    Parameter read_product(const Statement& texture, bool is_number);
    Parameter read_checkerboard(const Statement& texture, bool is_number);
    Parameter read_bilerp(const Statement& texture);
    UvTransform read_mapping(const Statement& texture);

    const Document& document_;
    SceneBuilder& builder_;
    std::map<std::pair<const Statement*, bool>, std::optional<Parameter>> read_;
    std::set<const Statement*> open_;                          ///< the textures that are being read
    std::map<std::pair<BitmapId, double>, BitmapId> decoded_;  ///< by the stored bitmap and gamma
    std::map<BitmapId, BitmapId> normal_maps_;
};

}  // namespace rekindle::pbrt
