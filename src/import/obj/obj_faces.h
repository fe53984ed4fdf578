// From the indices of an OBJ file's faces to checked triangles.
#pragma once

#include <span>

#include "import/obj/obj_file.h"

namespace rekindle {

/// A corner as it is written. Indices count from 1, or backwards from the latest entry; 0 is none.
struct ObjIndices {
    int32_t position = 0, uv = 0, normal = 0;
};

/// Adds faces to an `ObjFile` while it is being read.
class ObjFaces {
public:
    struct Context {
        size_t line = 0;
        uint32_t material = 0;
        uint32_t smoothing_group = 0;
    };

    ObjFaces(const std::filesystem::path& file, ObjFile& obj) : place_{file}, obj_(obj) {}

    /// A face of three or more corners. It may refer to vertices that are yet to come.
    void add(std::span<const ObjIndices> indices, const Context& context);

    /// Adds the faces that had to wait for the end of the file.
    void finish();

private:
    struct Waiting {
        Context context;
        size_t corners = 0;
    };

    bool are_plain(std::span<const ObjIndices> indices) const;
    uint32_t from_zero(int64_t index, size_t count, const char* what) const;
    void check(uint32_t index, size_t count, const char* what) const;
    void check_optional(uint32_t& index, size_t count, const char* what);
    uint32_t drop_stripped(const char* what);
    void add_triangles(std::span<const ObjCorner> corners, const Context& context);

    Place place_;
    ObjFile& obj_;
    std::vector<ObjCorner> corners_;  ///< those of the waiting faces, then of the current one
    std::vector<Waiting> waiting_;
    std::vector<Vec3d> outline_;
    std::set<std::string_view> stripped_;
};

}  // namespace rekindle
