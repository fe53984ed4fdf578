#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// Reads a glTF 2.0 or GLB file; its first bytes say which. docs/formats.md gives the details.
SceneDescription read_gltf_scene(const std::filesystem::path& file);

}  // namespace rekindle
