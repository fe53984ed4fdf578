// What readers do to a mesh after they have read it.
#pragma once

#include <span>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// Appends a copy of a vertex, with all of its attributes, and returns its number.
uint32_t copy_vertex(Mesh& mesh, uint32_t vertex);

/// A mesh for each part, with only the vertices that it uses. `parts` has a number below `count`
/// for each triangle.
std::vector<Mesh> split_mesh(const Mesh& mesh, std::span<const uint32_t> parts, size_t count);

/// Replaces each normal that is not finite with the mean of its triangles' normals.
void mend_normals(Mesh& mesh);

}  // namespace rekindle
