// From a glTF mesh's primitives to shapes.
#pragma once

#include <span>

#include "import/gltf/accessor.h"
#include "import/gltf/materials.h"

namespace rekindle::gltf {

/// What a node does to its mesh, besides placing it.
struct Pose {
    std::span<const double> weights;  ///< of the morph targets; none for the mesh's own
    const std::vector<Transform>* joints = nullptr;  ///< if it has a skin
};

class MeshReader {
public:
    explicit MeshReader(Document& document) : document_(document), materials_(document) {}

    /// From the accessors' counts, without reading any vertex.
    uint64_t triangle_count(int mesh) const;

    /// A shape for each primitive that has triangles, in the mesh's space or, with a skin, in the
    /// world. Each has only the vertices that it uses, since primitives often share one array.
    std::vector<Shape> read(int mesh, Pose pose);

private:
    size_t corner_count(Value primitive) const;
    Mesh read_triangles(Value primitive, const Accessor& positions);
    std::optional<Accessor> attribute(Value attributes, std::string_view name, int least, int most);
    Mesh read_primitive(Value primitive, const Pose& pose);
    void morph(Mesh& mesh, Value primitive, std::span<const double> weights);
    void skin(Mesh& mesh, Value primitive, std::span<const Transform> joints);

    Document& document_;
    MaterialReader materials_;
    // For the primitive that is being read:
    size_t vertex_count_ = 0;
    std::vector<uint32_t> used_;        ///< for each of the shape's vertices, the file's number
    std::vector<uint32_t> renumbered_;  ///< for each of the file's vertices, the shape's number
};

}  // namespace rekindle::gltf
