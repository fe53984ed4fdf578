// Reading the scenes of pbrt-v4, and most of those of pbrt-v3. docs/pbrt.md says what becomes of
// each statement.
#pragma once

#include "import/import.h"

namespace rekindle {

/// Throws `InputError` for a file that cannot be used.
SceneDescription read_pbrt_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle
