// Whether a model brings the light to be seen by, or expects its viewer to supply some.
#pragma once

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// Emission up to 1 is all that plain glTF has. On a model with no camera and no punctual light, it
/// is a glowing dial or headlight.
bool has_only_dim_emitters(const SceneDescription& scene);

/// Whether its only lights are small lamps, such as an LED, that leave it black where its camera,
/// or else the automatic one, would look. Shadows are not considered.
bool lamps_leave_it_dark(const SceneDescription& scene);

}  // namespace rekindle
