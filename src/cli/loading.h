#pragma once

#include "rekindle/option_table.h"
#include "rekindle/renderer.h"

namespace rekindle {

struct SceneAndRenderer {
    Scene scene;
    Renderer renderer;
};

/// Says why, if it had to give up a GPU.
Renderer open_renderer(const DeviceOptions& device, const Team& team = Team::alone());

/// Opens the device while it reads the scene, and prints the scene's warnings.
SceneAndRenderer load(const RenderRequest& request, const Team& team = Team::alone());

/// Builds the scene on the device, and prints the warnings of that.
void prepare(SceneAndRenderer& loaded, const Options& options);

}  // namespace rekindle
