// A glTF file's cameras and lights.
#pragma once

#include "import/gltf/nodes.h"

namespace rekindle::gltf {

/// Adds those of the nodes that are shown. The first camera gives the image its aspect ratio.
void add_cameras_and_lights(const Document& document, const Hierarchy& hierarchy);

}  // namespace rekindle::gltf
