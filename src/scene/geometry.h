#pragma once

#include "scene/scene_space.h"
#include "transport/surface.h"

namespace rekindle {

/// A description's shapes as primitives in scene space, in the description's order. Those without
/// area are left out. Shape i has surface i, whose `light_offset` counts emitting primitives.
struct Geometry {
    std::vector<Primitive> primitives;
    std::vector<Surface> surfaces;
    std::vector<Attributes> attributes;
    size_t too_small = 0;  ///< primitives that had an area, but too little beside the scene's size

    /// `wants_uvs` says for each shape whether anything will read its texture coordinates.
    static Geometry flatten(const SceneDescription& scene, const SceneSpace& space,
                            const std::vector<bool>& wants_uvs);
};

}  // namespace rekindle
