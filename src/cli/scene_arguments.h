// The arguments that every command which renders a scene shares.
#pragma once

#include "cli/command_line.h"
#include "import/import.h"
#include "render/settings.h"

namespace rekindle {

struct DeviceArguments {
    std::string name = "auto";
    int threads = 0;

    void add_to(Command& command);
};

struct SceneArguments {
    std::string scene;
    ImportOptions import;
    std::optional<std::filesystem::path> sky_map;
    DeviceArguments device;
    RenderOptions options;

    /// Adds SCENE and the options for the image, the paths, the camera and the schedulers, all but
    /// `--scheduler` itself. This object must live until the command has run.
    void add_to(Command& command, bool scene_required = true);
};

}  // namespace rekindle
