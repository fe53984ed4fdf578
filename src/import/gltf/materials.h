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
    bool back_to_back = false;  ///< its mesh has such triangles, so their backs must be drawn
};

/// The material `none` is glTF's default one.
class MaterialReader {
public:
    explicit MaterialReader(Document& document) : document_(document), textures_(document) {}

    /// The set of texture coordinates that a material's first texture uses, if it has any.
    std::optional<int> uv_set(int material) const;

    /// The mesh with its material and its light.
    Shape make_shape(Mesh mesh, int material, VertexData data);

private:
    struct Surface {
        MaterialId material = 0;
        std::optional<Parameter> radiance;
    };

    Surface read(int material, VertexData data);
    void warn_of_solid_shadows() const;
    float at_most_one(double value) const;

    Document& document_;
    TextureReader textures_;
    /// By material, and by what of `VertexData` changes it.
    std::map<std::tuple<int, bool, bool, bool>, Surface> surfaces_;
};

}  // namespace rekindle::gltf
