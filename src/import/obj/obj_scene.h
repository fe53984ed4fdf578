#pragma once

#include "import/import.h"

namespace rekindle {

/// An OBJ file with its MTL files and textures, as one shape for each material. It has no camera.
SceneDescription read_obj_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle
