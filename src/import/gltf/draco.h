// Primitives that `KHR_draco_mesh_compression` has compressed.
#pragma once

#include "import/gltf/accessor.h"

namespace rekindle::gltf {

struct DracoArrays {
    UnpackedArray indices;  ///< three for each triangle
    std::map<std::string, UnpackedArray, std::less<>> attributes;
};

/// Whether a primitive has the extension, and no plain copy of its vertices.
bool needs_draco(const Document& document, Value primitive);

/// From the header of its data alone. If it has many more vertices, three count as a triangle.
uint64_t claimed_draco_triangles(Document& document, Value primitive);

/// Throws `InputError` for damaged data.
DracoArrays unpack_draco(Document& document, Value primitive);

}  // namespace rekindle::gltf
