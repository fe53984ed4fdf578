// What `LoadOptions` do to a description once it has been read.
#pragma once

#include "rekindle/scene.h"

namespace rekindle {

/// Turns and scales the sky, and normalizes. It leaves `defines` and `sky_map` to the readers.
void apply_load_options(SceneDescription& scene, const LoadOptions& options);

}  // namespace rekindle
