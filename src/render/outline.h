// A model under a hidden sky fills a small part of its image. The rest is known to be black and
// transparent, so a render that leaves it out gives the same bytes in much less time.
#pragma once

#include "render/settings.h"
#include "scene/compiled_scene.h"

namespace rekindle {

/// A few thousand boxes that hold all of a scene's shapes.
class Outline {
public:
    /// Reads the top of the scene's BVH from its device.
    explicit Outline(const CompiledScene& scene);

    /// For `RenderSettings::empty_tiles`. It finds none unless the image is transparent, and seen
    /// through a pinhole in a vacuum that has the whole scene in front of it.
    std::vector<bool> empty_tiles(const RenderSettings& settings) const;

private:
    SceneSpace space_;
    bool in_medium_;
    std::vector<std::array<Vec3, 2>> boxes_;  ///< their lowest and highest corners
};

}  // namespace rekindle
