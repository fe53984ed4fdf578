#pragma once

#include "import/mitsuba/textures.h"

namespace rekindle::mitsuba {

/// Adds an `<emitter>` that stands outside any shape to the scene, as a light or as its sky.
void read_emitter(const Plugin& plugin, const Document& document, SceneBuilder& builder,
                  TextureReader& textures);

}  // namespace rekindle::mitsuba
