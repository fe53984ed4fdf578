#pragma once

#include "rekindle/option_table.h"
#include "rekindle/renderer.h"

namespace rekindle {

struct SceneAndRenderer {
    Scene scene;
    Renderer renderer;
};

/// Opens the device while it reads the scene, and prints the scene's warnings.
SceneAndRenderer load(const RenderRequest& request, const Team& team = Team::alone());

/// Builds the scene on the device, and prints the warnings of that.
void prepare(SceneAndRenderer& loaded, const Options& options);

}  // namespace rekindle
