// Reading PLY files, in text and in both byte orders.
#pragma once

#include "import/scene_builder.h"

namespace rekindle {

struct PlyFile {
    Mesh mesh;                          ///< with the file's own uv, whose v usually runs upwards
    std::vector<std::string> textures;  ///< the images that its comments name
    /// For each triangle one of `textures`, or their count for none. If empty, all have the first.
    std::vector<uint32_t> triangle_textures;
    std::vector<Warning> warnings;
    bool corrected = false;  ///< as in `SceneDescription`
};

/// Throws `InputError` for a file that cannot be used, or that has no faces. The mesh's colours
/// are the usual ones, or an attribute as Mitsuba names it, such as "vertex_Col" or "face_color".
PlyFile read_ply_file(const std::filesystem::path& file, std::string_view attribute = {});

/// The mesh alone, diffuse on both sides, with its textures or its colours.
SceneDescription read_ply_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace rekindle
