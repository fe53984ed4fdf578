// A glTF file's JSON, checked against the rules.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::gltf {

/// Where a buffer or an image is.
struct Source {
    std::optional<std::string> uri;
    int view = -1;        ///< an image's buffer view
    uint64_t length = 0;  ///< a buffer's
};

struct Outline {
    /// What the rules know, for tinygltf. It lacks the buffers and images, which tinygltf would all
    /// load at once and could not find under a Windows path or with a plus sign in their names.
    std::string json;
    std::vector<Source> buffers, images;
    bool animated = false;
};

/// Throws `InputError` for bad JSON, another version, a required extension that is not supported,
/// and any value against the rules. So every index in the result is in range.
Outline read_outline(const Place& place, std::string_view text);

}  // namespace rekindle::gltf
