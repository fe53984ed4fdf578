// The contents of an OBJ file, with every index checked and every polygon cut into triangles.
#pragma once

#include "import/scene_builder.h"

namespace rekindle {

struct ObjCorner {
    static constexpr uint32_t none = ~0U;

    uint32_t position = 0;
    uint32_t uv = none;
    uint32_t normal = none;

    friend bool operator==(const ObjCorner&, const ObjCorner&) = default;
};

struct ObjTriangle {
    std::array<ObjCorner, 3> corners;
    uint32_t material = 0;         ///< an index of `ObjFile::materials`
    uint32_t smoothing_group = 0;  ///< zero for flat shading
};

/// A name that the file mentions, and the line where it first does.
struct ObjName {
    std::string name;
    size_t line = 0;
};

struct ObjFile {
    std::vector<Vec3d> positions;
    std::vector<Rgb> colours;    ///< linear, one for each position, or none
    bool has_polypaint = false;  ///< whether they come from ZBrush's `#MRGB`
    std::vector<Vec3> normals;   ///< NaN where the file's are not finite
    std::vector<Vec2> uvs;       ///< as in the file: (0, 0) is an image's bottom left
    std::vector<ObjTriangle> triangles;
    std::vector<ObjName> materials{{}};  ///< the first, with no name, holds until a `usemtl`
    std::vector<ObjName> libraries;      ///< what follows each `mtllib`
    std::vector<Warning> warnings;
};

/// A thread reads about this much of the file at a time.
inline constexpr size_t obj_stretch_bytes = 1 << 18;

ObjFile read_obj_file(const std::filesystem::path& file);

}  // namespace rekindle
