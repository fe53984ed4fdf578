// From an OBJ file's three indices for each corner to a mesh's one.
#pragma once

#include <span>

#include "import/obj/obj_file.h"

namespace rekindle {

/// A mesh of some of the file's triangles, with one vertex for each distinct corner. A corner with
/// no normal or uv, among others that have them, gets zeros.
Mesh make_mesh(const ObjFile& obj, std::span<const ObjTriangle> triangles);

/// Moves the origin of uv from an image's bottom left to its top left.
void flip_uvs(Mesh& mesh);

/// Gives normals to the triangles that are in a smoothing group and lack them. Shading is smooth
/// within a group, across materials and texture seams.
void apply_smoothing_groups(ObjFile& obj);

}  // namespace rekindle
