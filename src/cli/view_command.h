#pragma once

#include "cli/picture_arguments.h"
#include "cli/scene_arguments.h"

namespace rekindle {

inline constexpr ImageSize smallest_window{960, 540};

struct ViewArguments {
    SceneArguments scene;
    PictureArguments picture;
    bool race = false;
    std::vector<SchedulerKind> racers;  ///< two, or none
    std::optional<ImageSize> window;
    bool orbit = false;
    uint32_t frames = 0;  ///< zero runs until the window is closed
    std::optional<std::filesystem::path> screenshot;
    bool json = false;
};

/// Both programs read the same options. `rekindle` then starts the viewer, and the viewer runs.
void add_view_command(CommandLine& line, std::function<ExitCode(const ViewArguments&)> run);

/// Replaces this process with `rekindle-view`, which alone needs a window system's libraries.
/// `argv` is that of `main`.
[[noreturn]] void start_viewer(char** argv);

/// Exits with 4 and points to `render`.
[[noreturn]] void refuse_without_display(const std::string& cause);

}  // namespace rekindle
