#pragma once

#include "cli/scene_arguments.h"
#include "report/report.h"

namespace rekindle {

std::vector<std::string> bundled_scenes();
/// A file, or else the bundled scene of that name.
std::filesystem::path find_scene(const std::string& name);

/// Says how many primitives the compiled scene left out, and why.
std::string too_small_warning(const SceneDescription& description, const CompiledScene& scene);

/// A scene that has been read, with the device that will render it.
struct LoadedScene {
    std::unique_ptr<Device> device;
    SceneDescription description;
    RenderSettings settings;
    Provenance provenance;

    /// Opens the device while it reads the scene, and prints the scene's warnings.
    LoadedScene(const SceneArguments& arguments, const std::string& command);

    /// Builds the scene on the device, and adds that to the provenance.
    std::unique_ptr<CompiledScene> compile(const SceneOptions& options = {});
};

}  // namespace rekindle
