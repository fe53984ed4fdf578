// Reading PLY files, in text and in both byte orders.
#pragma once

#include "import/scene_builder.h"

namespace rekindle {

struct PlyFile {
    Mesh mesh;                          ///< with the file's own uv, whose v usually runs upwards
    std::vector<std::string> textures;  ///< the images that its comments name
    std::vector<Warning> warnings;
};

/// Throws `InputError` for a file that cannot be used, or that has no faces.
PlyFile read_ply_file(const std::filesystem::path& file);

/// The mesh alone, diffuse on both sides, with its texture or its colours.
SceneDescription read_ply_scene(const std::filesystem::path& file);

}  // namespace rekindle
