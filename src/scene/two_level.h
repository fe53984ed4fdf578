// The BVH of a scene whose instances share their groups' trees.
#pragma once

#include "scene/bvh/build.h"
#include "scene/geometry.h"

namespace rekindle {

/// A shared group, once its shapes have been added to a `Geometry`.
struct GroupGeometry {
    const SharedGroup* source;
    SceneSpace space;
    size_t first, count;  ///< its primitives
};

struct TwoLevelBvh {
    Bvh trees;
    std::vector<InstanceRecord> instances;
};

/// The geometry's primitives are those of the groups, in order, and then the scene's own. A box for
/// each instance is added to them. Instances that are too small for floats are left out and
/// counted.
TwoLevelBvh build_two_levels(Geometry& geometry, std::span<const GroupGeometry> groups,
                             const SceneSpace& space);

}  // namespace rekindle
