// Grids for media: Mitsuba's .vol and NanoVDB's .nvdb.
#pragma once

#include "import/scene_builder.h"

namespace rekindle {

/// Its `to_world` is where the file puts it. A value that is negative or not finite becomes zero,
/// with a warning. Of a NanoVDB file it takes the grid of this name, or else the only one.
VoxelGrid read_volume_file(const std::filesystem::path& file, SceneBuilder& builder,
                           std::string_view grid_name = "density");

bool is_nanovdb_name(const std::filesystem::path& file);

}  // namespace rekindle
