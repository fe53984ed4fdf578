#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// Gives a mesh the tangents that MikkTSpace defines (Mikkelsen 2008), which bakers of normal maps
/// assume. They follow `uvs`, which is one of the mesh's two sets. A vertex on the seam of a
/// mirrored texture is split. A mesh without normals or such coordinates stays as it is.
void generate_tangents(Mesh& mesh, const std::vector<Vec2>& uvs);

}  // namespace rekindle
