// Sheets whose two sides are two faces in one place, as SketchUp and others write them.
#pragma once

#include <span>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

struct SheetSide {
    Mesh* mesh;
    bool see_through = false;  ///< light that passed two such faces would be dimmed twice
};

/// Of two faces that lie back to back, a ray would meet whichever rounding favours. So one is moved
/// forwards by `gap` times the size of all the meshes, and each is seen from its own side. If both
/// are see-through, one is removed. Returns whether there were any.
bool separate_back_to_back(std::span<const SheetSide> sides, double gap);

}  // namespace rekindle
