#pragma once

#include "import/import.h"

namespace rekindle {

/// Reads a glTF 2.0 or GLB file; its first bytes say which. docs/formats.md gives the details.
SceneDescription read_gltf_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle
