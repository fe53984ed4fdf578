#pragma once

#include "scene/compiled_scene.h"

namespace rekindle {

/// The medium of a camera at this point of scene space: that of a shape which encloses it, or else
/// the one that the scene gives its cameras.
uint16_t medium_at(const CompiledScene& scene, Vec3 point);

}  // namespace rekindle
