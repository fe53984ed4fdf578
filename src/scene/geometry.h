#pragma once

#include "scene/scene_space.h"
#include "transport/surface.h"

namespace rekindle {

/// Shapes as primitives, in the order in which they were added. Those without area are left out.
/// Shape i has surface i, whose `light_offset` counts emitting primitives.
struct Geometry {
    std::vector<const Shape*> shapes;
    std::vector<Primitive> primitives;
    std::vector<Surface> surfaces;
    std::vector<Attributes> attributes;
    std::vector<CornerColours> colours;
    uint32_t emitting = 0;  ///< primitives
    size_t too_small = 0;   ///< primitives that had an area, but too little beside the scene's size

    /// `needs` are the features of its material and its light, which say what they will read.
    void add(const PlacedShape& placed, const SceneSpace& space, Features needs);
};

/// Whether a primitive with this cross product of its sides is large enough for floats.
inline bool has_area(Vec3 perpendicular) {
    return std::isnormal(dot(perpendicular, perpendicular));
}

}  // namespace rekindle
