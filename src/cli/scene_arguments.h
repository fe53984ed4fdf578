// The arguments that every command which renders a scene shares.
#pragma once

#include "cli/command_line.h"
#include "import/import.h"
#include "render/settings.h"
#include "scene/compiled_scene.h"

namespace rekindle {

/// Adds -D.
void add_define_option(Command& command, ImportOptions& import);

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
    Options options;
    std::string look_at;  ///< the text that `options.look_at` was read from
    SceneOptions build;

    /// Adds SCENE and the options for the image, the paths, the camera and the schedulers, all but
    /// `--scheduler` itself. This object must live until the command has run.
    void add_to(Command& command, bool scene_required = true);
    /// For the commands that render at one albedo.
    void add_albedo_scale_to(Command& command);

    /// Sets the camera as `--look-at` does.
    void look_from(const std::string& text);
};

/// Adds --noise, --time and --adaptive.
void add_goal_options(Command& command, Options& options);

}  // namespace rekindle
