// Mitsuba's own format for meshes, in versions 3 and 4.
#pragma once

#include "import/scene_builder.h"

namespace rekindle::mitsuba {

/// One of the meshes in a file's bytes. Throws `InputError` if it is not there or is damaged.
Mesh decode_serialized(const std::filesystem::path& file, std::string_view bytes,
                       uint32_t shape_index, std::vector<Warning>& warnings);

}  // namespace rekindle::mitsuba
