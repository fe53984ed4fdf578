#pragma once

#include "import/gltf/document.h"

namespace rekindle::gltf {

/// The bytes of a buffer view, from its `EXT_meshopt_compression` and the bytes that this names.
std::string unpack_meshopt(const Document& document, int view, Value extension,
                           std::string_view packed);

}  // namespace rekindle::gltf
