// Finds what lies under the mouse.
#pragma once

#include "replay/picked_surface.h"
#include "scene/compiled_scene.h"

namespace rekindle {

/// What the camera sees at `place`, which runs from (0, 0) at the top left of an image of this size
/// to (1, 1). Empty for the sky. The ray goes through the centre of the lens. It passes the backs
/// of culled materials, and masks that are mostly clear.
std::optional<Pick> pick(const CompiledScene& scene, const CameraDescription& camera, int width,
                         int height, Vec2 place);

/// The same, as kernels know it.
PickedSurface pick_surface(const CompiledScene& scene, const CameraDescription& camera, int width,
                           int height, Vec2 place);

}  // namespace rekindle
