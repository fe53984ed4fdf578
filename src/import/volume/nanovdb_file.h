#pragma once

#include "import/scene_builder.h"

namespace rekindle {

/// The grid of floats with this name, or else the first, with all the voxels of its box filled in.
VoxelGrid decode_nanovdb(std::string_view bytes, std::string_view name, const Place& place);

}  // namespace rekindle
