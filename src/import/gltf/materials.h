// From a glTF material to those of the scene, with its sides, its alpha and its light.
#pragma once

#include "import/gltf/pbr_material.h"

namespace rekindle::gltf {

/// The index of the `KHR_materials_variants` variant of this name or number, or `none` if none is
/// wanted. Throws `OptionError`, with the names, if the file has no such variant.
int find_variant(const Document& document, const std::optional<std::string>& wanted);

/// The material `none` is glTF's default one.
class MaterialReader {
public:
    MaterialReader(Document& document, int variant) : document_(document), variant_(variant) {}

    /// A primitive's material under the variant.
    int material_of(Value primitive) const;

    /// The mesh with its material and its light.
    Shape make_shape(Mesh mesh, int material);

private:
    struct Surface {
        MaterialId material = 0;
        std::optional<Parameter> radiance;
    };

    Surface read(Value material, const Mesh& mesh);

    Document& document_;
    int variant_;
    /// By material, and by what the mesh's vertices lack.
    std::map<std::pair<int, std::array<bool, 4>>, Surface> surfaces_;
};

}  // namespace rekindle::gltf
