// The layers that one ray through each pixel's centre gives. They do not depend on the samples.
#pragma once

#include "replay/replay.h"
#include "scene/compiled_scene.h"

namespace rekindle {

class CentreRays {
public:
    /// Call it when the camera or the scene has changed.
    void clear() { traced_ = false; }

    /// In the device's memory. Rays pass the backs of culled materials, hidden lights, and masks
    /// that are mostly clear.
    const CentreHit* hits(const CompiledScene& scene, const FilmSamples& source);

private:
    bool traced_ = false;
    Buffer<CentreHit> hits_;
    Buffer<uint32_t> owners_;  ///< the objects of the surfaces, and then of the instances
};

}  // namespace rekindle
