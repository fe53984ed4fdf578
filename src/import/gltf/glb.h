// The binary container of glTF.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::gltf {

struct GlbChunks {
    std::string_view json;
    std::optional<std::string_view> binary;
};

inline bool is_glb(std::string_view file) { return file.starts_with("glTF"); }

/// The first chunk of each type, as views of `file`. Throws `InputError` for a broken container.
GlbChunks split_glb(const Place& place, std::string_view file);

}  // namespace rekindle::gltf
