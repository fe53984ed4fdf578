// What stands before `WorldBegin`: the camera, the film, the sampler and the integrator.
#pragma once

#include "import/pbrt/document.h"

namespace rekindle::pbrt {

/// What the camera and the film do to the rest of the scene.
struct View {
    /// From the file's world to the description's. pbrt's camera is left-handed, so this negates x,
    /// unless the file mirrors its camera itself.
    Transform world;
    Rgb gain{1, 1, 1};  ///< exposure and white balance, which multiply every light
};

/// Gives the scene its settings, and its camera if the file has one.
View read_view(const Document& document, SceneBuilder& builder);

}  // namespace rekindle::pbrt
