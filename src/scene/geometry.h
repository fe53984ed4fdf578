#pragma once

#include "core/uncleared_vector.h"
#include "scene/scene_space.h"
#include "transport/surface.h"

namespace rekindle {

/// Where a shape stands in the scene's order.
struct ShapeNumbers {
    uint32_t surface;
    uint32_t first_id;  ///< of its primitives
};

/// Shapes as primitives, in the order in which they were added. Those without area are left out.
struct Geometry {
    UnclearedVector<Primitive> primitives;
    UnclearedVector<Attributes> attributes;
    UnclearedVector<CornerValues> values;
    size_t too_small = 0;  ///< primitives that had an area, but too little beside the scene's size

    /// `wanted` is from `wanted_attributes`. Returns the flags of its surface, but for `Emits`.
    uint32_t add(const PlacedShape& placed, const SceneSpace& space, ShapeNumbers numbers,
                 uint32_t wanted);
};

/// `HasUvs` and those of `HasCornerValues` that the shape has, if a material or a light with these
/// features may read them.
uint32_t wanted_attributes(const Shape& shape, Features needs);

/// Whether a primitive with this cross product of its sides is large enough for floats.
inline bool has_area(Vec3 perpendicular) {
    return std::isnormal(dot(perpendicular, perpendicular));
}

}  // namespace rekindle
