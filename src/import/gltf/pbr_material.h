// From a glTF material's factors, textures and extensions to the scene's `PbrMaterial`.
#pragma once

#include "import/gltf/textures.h"

namespace rekindle::gltf {

/// The sets of texture coordinates that a material uses, up to two. That of its normal map comes
/// first, since tangents follow the first.
std::vector<int> uv_sets_of(Value material);

/// Whether it has a normal map or a grain.
bool needs_tangents(Value material);

/// One material, as it lies on one mesh.
class MaterialParts {
public:
    MaterialParts(Document& document, Value material, const Mesh& mesh);

    /// How it scatters, without its normal map.
    MaterialDescription leaf();
    /// Its alpha, whatever its `alphaMode`.
    Parameter opacity();

    /// Nothing if the reference is absent, or the mesh lacks its coordinates.
    std::optional<TextureId> texture(Value reference, ImagePart part,
                                     TextureChannel channel = TextureChannel::All);

private:
    Value extension(std::string_view name) const;
    /// The factor and the texture that give colour and alpha.
    std::pair<Value, Value> base() const;
    float at_most_one(double value) const;
    Parameter share(Value factor, double fallback, Value reference, TextureChannel channel);
    Parameter alpha_share(Value factor, Value reference);
    Parameter colour(Value factor, double fallback, Value reference);

    void read_metallic_roughness(PbrMaterial& pbr);
    void read_specular_glossiness(PbrMaterial& pbr);
    void read_transmission(PbrMaterial& pbr);
    void read_layers(PbrMaterial& pbr);

    Document& document_;
    TextureReader textures_;
    Value material_;
    const Mesh& mesh_;
    std::vector<int> uv_sets_;
};

}  // namespace rekindle::gltf
