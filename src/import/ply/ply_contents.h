// The vertices and faces of a PLY file, before they become triangles.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::ply {

struct Contents {
    Mesh vertices;  ///< without triangles
    std::vector<uint32_t> face_sizes;
    std::vector<uint32_t> corners;  ///< the vertices of all faces, each of them in range
    std::vector<Vec2> corner_uvs;   ///< one for each corner, or none
    std::vector<Rgb> face_colours;  ///< one for each face, or none
    std::vector<std::string> textures;
    std::vector<Warning> warnings;
};

/// Throws `InputError` for a file that cannot be used.
Contents read_contents(const std::filesystem::path& file);

}  // namespace rekindle::ply
