// From a glTF mesh's primitives to shapes.
#pragma once

#include <span>

#include "import/gltf/materials.h"
#include "import/gltf/primitive.h"

namespace rekindle::gltf {

/// What a node does to its mesh, besides placing it.
struct Pose {
    std::span<const double> weights;  ///< of the morph targets; none for the mesh's own
    const std::vector<Transform>* joints = nullptr;  ///< if it has a skin
};

class MeshReader {
public:
    MeshReader(Document& document, int variant)
        : document_(document), materials_(document, variant) {}

    /// From the accessors' counts, without reading any vertex.
    uint64_t triangle_count(int mesh) const;

    /// A shape for each primitive that has triangles, in the mesh's space or, with a skin, in the
    /// world. Each has only the vertices that it uses, since primitives often share one array.
    std::vector<Shape> read(int mesh, Pose pose);

private:
    void keep_used_vertices(Mesh& mesh, size_t vertex_count);
    void gather(const std::optional<Attribute>& attribute, const Accessor::Element& stand_in,
                const char* what, const std::function<void(const Accessor::Element&)>& add) const;
    void read_positions(Mesh& mesh, const Primitive& primitive, int mesh_index) const;
    void read_uvs(std::vector<Vec2>& uvs, const Primitive& primitive, int set) const;
    void read_colours(Mesh& mesh, const Primitive& primitive) const;
    void read_tangents(Mesh& mesh, const Primitive& primitive, Value source) const;
    Mesh read_primitive(int mesh_index, Value source, const Pose& pose);

    Document& document_;
    MaterialReader materials_;
    // For the primitive that is being read:
    std::vector<uint32_t> used_;        ///< for each of the shape's vertices, the file's number
    std::vector<uint32_t> renumbered_;  ///< for each of the file's vertices, the shape's number
};

}  // namespace rekindle::gltf
