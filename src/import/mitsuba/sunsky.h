#pragma once

#include "import/mitsuba/plugin.h"

namespace rekindle::mitsuba {

/// Adds a `sun`, `sky` or `sunsky` emitter to the scene, as its sky, as a light, or as both.
void read_sunsky(const Plugin& plugin, const Transform& to_world, SceneBuilder& builder);

/// Adds the daylight that Mitsuba 0.5 and 0.6 give a scene in which nothing emits.
void add_default_daylight(SceneBuilder& builder);

/// Throws if the scene has a sky already.
void require_no_sky(const Plugin& plugin, const SceneDescription& scene);

}  // namespace rekindle::mitsuba
