#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// An OBJ file with its MTL files and textures, as one shape for each material. It has no camera.
SceneDescription read_obj_scene(const std::filesystem::path& file);

}  // namespace rekindle
