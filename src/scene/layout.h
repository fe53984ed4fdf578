// Decides which of a scene's instances share their group's geometry, and which get a copy.
#pragma once

#include <span>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// A shape where it stands, or where an instance puts it.
struct PlacedShape {
    const Shape* shape;
    const Transform* placement = nullptr;
};

/// Shapes that are stored once, and where instances put them.
struct SharedGroup {
    std::vector<PlacedShape> shapes;
    std::vector<const Transform*> placements;
};

/// It points into its description. Copies are made of what emits, since each copy is a light of its
/// own; of groups that are placed only once; and for transforms that have no inverse.
struct Layout {
    std::vector<PlacedShape> shapes;  ///< the description's own, and then the copies
    std::vector<SharedGroup> groups;

    /// Throws `InputError` for too many copies, and for a copy that its shape cannot represent.
    explicit Layout(const SceneDescription& scene);
};

/// A mesh's triangles, or one.
size_t count_primitives(const Shape& shape);

}  // namespace rekindle
