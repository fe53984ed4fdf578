// The shapes that a pbrt file spells out, as opposed to those in PLY files.
#pragma once

#include "import/limits.h"
#include "import/pbrt/document.h"

namespace rekindle::pbrt {

using Geometry = decltype(Shape::geometry);

class GeometryReader {
public:
    GeometryReader(const Document& document, SceneBuilder& builder)
        : builder_(builder),
          limit_{2'000'000 + 64 * document.bytes, "triangles for a file of this size"} {}

    /// A `trianglemesh`, `bilinearmesh` or `loopsubdiv`, in its own space.
    Mesh read_mesh(const Statement& shape);

    /// A sphere, disk or cylinder as the description has them, in world space. Nothing if it is
    /// cut or stretched, or if `needs_uvs` and its coordinates would differ from pbrt's.
    static std::optional<Geometry> read_exact(const Statement& shape, const Transform& to_world,
                                              bool reversed, bool needs_uvs);
    /// Any sphere, disk or cylinder as triangles, in its own space.
    Mesh tessellate(const Statement& shape);

private:
    Mesh read_patches(const Statement& shape);
    /// To be called before they are made.
    void count(double triangles, const Place& place);

    SceneBuilder& builder_;
    Limit limit_;
    uint64_t triangles_ = 0;
};

/// Adds triangles between (columns + 1) × (rows + 1) vertices, which are the mesh's last, row by
/// row. Their front is along the cross product of a row and a column.
void add_grid(Mesh& mesh, uint32_t columns, uint32_t rows);

}  // namespace rekindle::pbrt
