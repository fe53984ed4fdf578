// Where a glTF file's nodes are.
#pragma once

#include "import/gltf/accessor.h"

namespace rekindle::gltf {

struct Hierarchy {
    std::vector<Transform> to_world;  ///< for every node of the file
    std::vector<int> shown;           ///< the nodes of its scene, in the file's order
    /// By `KHR_node_visibility`, which hides meshes and lights but not cameras.
    std::vector<bool> hidden;
};

/// Throws `InputError` unless the nodes form trees, of whatever depth.
Hierarchy read_hierarchy(const Document& document);

/// The copies that `EXT_mesh_gpu_instancing` makes of a node's mesh.
class Copies {
public:
    Copies(Document& document, int node);

    /// Whether the node has the extension. If not, there is one copy, at the node itself.
    bool has_instances() const { return translations_ || rotations_ || scales_; }
    size_t size() const { return size_; }
    /// From the mesh's space to the node's.
    Transform at(size_t i) const;

private:
    const Document* document_;
    std::optional<Accessor> translations_, rotations_, scales_;
    size_t size_ = 1;
};

/// For each of a skin's joints, the map from the mesh's space to the world.
std::vector<Transform> read_joints(Document& document, int skin, const Hierarchy& hierarchy);

}  // namespace rekindle::gltf
