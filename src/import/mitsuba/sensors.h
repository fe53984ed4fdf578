// The plugins that say how a scene is seen and rendered.
#pragma once

#include "import/mitsuba/plugin.h"

namespace rekindle::mitsuba {

/// Adds a `<sensor>` as a camera. The first one's film and sampler become the scene's settings.
void read_sensor(const Plugin& plugin, SceneBuilder& builder);

void read_integrator(const Plugin& plugin, SceneBuilder& builder);

/// `fov`, or a `focal_length` for film of 36 by 24 mm.
void read_field_of_view(const Plugin& plugin, CameraDescription& camera);

}  // namespace rekindle::mitsuba
