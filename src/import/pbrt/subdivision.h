#pragma once

#include "rekindle/description.h"

namespace rekindle::pbrt {

/// Loop's subdivision with Warren's weights. Each level cuts every triangle into four, and the
/// positions end on the limit surface. Borders, and edges of over two triangles, are creases. The
/// result has positions and triangles only.
Mesh subdivide(Mesh mesh, int levels);

}  // namespace rekindle::pbrt
