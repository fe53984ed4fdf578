// From glTF's metallic-roughness material to the scene's.
#pragma once

#include <tuple>

#include "import/gltf/textures.h"

namespace rekindle::gltf {

/// What a primitive's vertices offer to its material.
struct VertexData {
    bool has_uvs = false;
    bool has_colours = false;
    bool has_alpha = false;
    bool has_twins = false;  ///< so its back must be drawn
};

/// A negative index means glTF's default material.
class MaterialReader {
public:
    explicit MaterialReader(Document& document) : document_(document), textures_(document) {}

    /// The set of texture coordinates that a material's first texture uses, if it has any.
    std::optional<int> uv_set(int material) const;

    /// The mesh with its material and its light.
    Shape dress(Mesh mesh, int material, VertexData data);

private:
    struct Surface {
        MaterialId material = 0;
        std::optional<Parameter> radiance;
    };

    const tinygltf::Material& source(int material) const;
    Surface read(int material, VertexData data);
    void warn_of_solid_shadows() const;
    float share(double value) const;

    Document& document_;
    TextureReader textures_;
    std::map<std::tuple<int, bool, bool, bool>, Surface> surfaces_;
};

}  // namespace rekindle::gltf
