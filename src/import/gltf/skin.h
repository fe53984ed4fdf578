#pragma once

#include "import/gltf/primitive.h"

namespace rekindle::gltf {

/// Moves a primitive's mesh into the world by its joints. `vertices` has the primitive's number for
/// each vertex of the mesh. Where joints mirror a triangle, its front stays on the same side.
void apply_skin(Mesh& mesh, const Primitive& primitive, std::span<const uint32_t> vertices,
                std::span<const Transform> joints);

}  // namespace rekindle::gltf
