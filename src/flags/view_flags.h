// The flags of `rekindle view`. Both programs read them: `rekindle` to check them and to show the
// help even where there is no display, and `rekindle-view` to run.
#pragma once

#include "flags/command_line.h"

namespace rekindle {

inline constexpr ImageSize smallest_window{960, 540};

struct ViewArguments {
    RenderRequest request;
    bool race = false;
    std::vector<const SchedulerKind*> racers;  ///< two, or none
    std::optional<ImageSize> window;
    bool orbit = false;
    uint32_t frames = 0;  ///< zero runs until the window is closed
    std::optional<std::filesystem::path> screenshot;
    bool json = false;
};

void add_view_command(CommandLine& line, std::function<ExitCode(const ViewArguments&)> run);

/// Exits with 4 and points to `render`.
[[noreturn]] void refuse_without_display(const std::string& cause);

}  // namespace rekindle
