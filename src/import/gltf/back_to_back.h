#pragma once

#include <span>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle::gltf {

/// Whether two triangles have the same corners and face opposite ways, which is how some exporters
/// give a sheet two sides. A ray that passed through the back of one would skip the other too.
bool has_back_to_back_triangles(std::span<const Mesh> meshes);

}  // namespace rekindle::gltf
