// The vertices and faces of a PLY file, before they become triangles.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::ply {

struct Contents {
    Mesh vertices;  ///< without triangles; its normals may be NaN
    std::vector<uint32_t> face_sizes;
    std::vector<uint32_t> corners;  ///< the vertices of all faces, each of them in range
    std::vector<Vec2> corner_uvs;   ///< one for each corner, or none
    std::vector<Rgb> face_colours;  ///< one for each face, or none
    /// One for each face, or none. It is the count of `textures` for a face that has none.
    std::vector<uint32_t> face_textures;
    std::vector<std::string> textures;
    std::vector<Warning> warnings;
    bool has_prefixed_colours = false;  ///< such as `color_0`
};

/// `attribute` is that of `read_ply_file`. Throws `InputError` for a file that cannot be used.
Contents read_contents(const std::filesystem::path& file, std::string_view attribute);

}  // namespace rekindle::ply
