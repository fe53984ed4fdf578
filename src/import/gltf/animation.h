// Poses of a glTF file's animations.
#pragma once

#include "import/gltf/document.h"

namespace rekindle::gltf {

/// If the options ask for a pose, writes the animation's values at that moment into the document,
/// as if the file had stored them. Throws `OptionError` if it has no such animation.
void apply_animation(Document& document, const ImportOptions& options);

}  // namespace rekindle::gltf
