// What the readers accept at most. docs/scenes.md states the same figures. A reader checks a count
// against its limit, and against the bytes that the file has left, before it allocates for it.
#pragma once

#include <cstdint>
#include <string_view>

#include "import/scene_builder.h"
#include "rekindle/error.h"

namespace rekindle {

/// Input that asks for too much. It is refused even where other flaws cost only a warning.
struct LimitError : InputError {
    using InputError::InputError;
};

struct Limit {
    uint64_t most;
    std::string_view what;  ///< completes "more than 64 ..."

    /// Throws a `LimitError` that states the limit, if `count` is past it.
    void check(uint64_t count, const Place& place) const {
        if (count > most) fail(place);
    }
    [[noreturn]] void fail(const Place& place) const;
};

namespace limits {

constexpr Limit file_bytes{uint64_t(1) << 35, "bytes in a file"};
/// With every copy of a mesh, but with a shape that instances share only once.
constexpr Limit triangles{500'000'000, "triangles"};
constexpr Limit vertices{1'500'000'000, "vertices"};
constexpr Limit face_corners{65'536, "corners in a face"};
constexpr Limit instances{50'000'000, "instances"};
constexpr Limit libraries{10'000, "MTL files"};
constexpr Limit nesting{64, "levels of nesting"};

constexpr Limit image_side{65'536, "pixels along a side of an image"};
constexpr Limit image_pixels{uint64_t(1) << 28, "pixels in an image"};
constexpr Limit scene_pixels{4'000'000'000, "pixels in all of a scene's images"};

constexpr Limit grid_side{8192, "voxels along a side of a grid"};
constexpr Limit grid_voxels{uint64_t(1) << 30, "voxels in a grid"};
constexpr Limit scene_grid_values{uint64_t(1) << 32, "values in all of a scene's grids"};
constexpr Limit media{1023, "media"};

constexpr Limit xml_elements{10'000'000, "XML elements"};
constexpr Limit search_folders{256, "<path> folders"};
/// A repeat counts as at least 4 KiB, and as at least 64 bytes for each of its elements.
constexpr Limit repeated_include_bytes{uint64_t(1) << 26, "bytes of includes that repeat"};
constexpr Limit parameter_bytes{uint64_t(1) << 27, "bytes from $parameters"};

constexpr Limit arguments{256, "arguments in a statement"};
constexpr Limit attributes{64, "Attribute statements in force"};

constexpr Limit json_objects{4'000'000, "JSON objects"};
constexpr Limit json_values{50'000'000, "JSON values"};
constexpr Limit json_text_bytes{UINT32_MAX, "bytes in the JSON's strings, without its URIs"};

}  // namespace limits

}  // namespace rekindle
