// A large object takes long to build. So when it first moves, it keeps the floats that it had in
// scene space, and its part of the scene's tree. With its pin, a fresh build has those floats too.
#pragma once

#include "scene/extremes.h"

namespace rekindle {

/// Smaller objects are quicker to build again.
inline constexpr size_t least_pinned_triangles = 8192;

/// Whether the group is large and all meshes, and the pin costs it at most six bits of precision.
/// `box` is around its shapes.
bool suits(const GroupPin& pin, const ShapeGroup& group, const Box3d& box);

}  // namespace rekindle
