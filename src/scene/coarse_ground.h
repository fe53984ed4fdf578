// Finds a surface so large that floats cannot place its points finely enough for what stands on it.
#pragma once

#include <optional>

#include "scene/scene_space.h"

namespace rekindle {

/// Both lengths are in the scene file's units.
struct CoarseGround {
    double error;   ///< how far from its true place a ray may leave the surface
    double detail;  ///< the radius around the space's centre that holds a quarter of the vertices
};

/// The coarsest surface that passes by the scene's detail, if its error would show beside that.
std::optional<CoarseGround> find_coarse_ground(const Layout& layout, const SceneSpace& space);

}  // namespace rekindle
