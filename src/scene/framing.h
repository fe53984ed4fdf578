// A camera and a light for scenes that bring none.
#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// The box around every shape.
struct Extent {
    Vec3d centre, size;
};

Extent extent_of(const SceneDescription& scene);

bool emits_light(const SceneDescription& scene);

/// A camera that sees every shape, whatever the image's aspect ratio. It takes +y as up. Rooms
/// with lamps and flat pictures are seen squarely from +z, anything else from above and aside.
CameraDescription framing_camera(const SceneDescription& scene);

/// A neutral sky, brighter above and to the left of the framing camera so that shapes show.
void add_studio_sky(SceneDescription& scene);

}  // namespace rekindle
