#pragma once

#include "import/mitsuba/plugin.h"

namespace rekindle::mitsuba {

/// A plugin's `to_world`, which must be invertible. By default the identity.
Transform read_to_world(const Plugin& plugin, SceneBuilder& builder);

/// A texture's `to_uv`, or the 0.5 dialect's `uscale`, `vscale`, `uoffset` and `voffset`.
UvTransform read_to_uv(const Plugin& plugin, SceneBuilder& builder);

/// Whether a transform keeps right angles and makes unit vectors `scale` long, to 0.1%.
bool scales_evenly(const Transform& transform, double scale);

}  // namespace rekindle::mitsuba
