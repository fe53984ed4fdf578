// From a glTF material to those of the scene, with its sides, its alpha and its light.
#pragma once

#include <tuple>

#include "import/gltf/pbr_material.h"

namespace rekindle::gltf {

/// The material `none` is glTF's default one.
class MaterialReader {
public:
    explicit MaterialReader(Document& document) : document_(document) {}

    /// The sets of texture coordinates that a mesh needs as its `uvs` and its `second_uvs`.
    std::vector<int> uv_sets(int material) const {
        return uv_sets_of(document_.get("materials", material));
    }

    /// The mesh with its material and its light. `back_to_back` is for a mesh that has such
    /// triangles, whose backs must be drawn.
    Shape make_shape(Mesh mesh, int material, bool back_to_back);

private:
    struct Surface {
        MaterialId material = 0;
        std::optional<Parameter> radiance;
    };

    Surface read(Value material, const Mesh& mesh, bool back_to_back);

    Document& document_;
    /// By material, by what the mesh's vertices lack, and by `back_to_back`.
    std::map<std::tuple<int, std::array<bool, 4>, bool>, Surface> surfaces_;
};

}  // namespace rekindle::gltf
