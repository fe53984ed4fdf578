// Making and changing meshes.
#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// The square from −1 to 1 in the xy plane. Its front is +z, and its uv run from 0 to 1.
Mesh make_rectangle(const Transform& to_world);

/// The cube from −1 to 1, facing out, with uv from 0 to 1 on each face.
Mesh make_cube(const Transform& to_world);

/// Moves positions and normals. The order of the corners stays, so a mirroring transform turns a
/// mesh that has no normals inside out, as it does in Mitsuba.
void transform_mesh(Mesh& mesh, const Transform& transform);

/// Swaps front and back.
void flip_mesh(Mesh& mesh);

/// Gives each position the mean of its triangles' normals, weighted by their angles there.
void smooth_normals(Mesh& mesh);

}  // namespace rekindle
