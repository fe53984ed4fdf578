// What the interface asks of the renderer. The image is held as the arguments of `render`, so the
// command that is copied cannot mean anything else than what is shown.
#pragma once

#include "cli/scene_arguments.h"
#include "rekindle/look.h"

namespace rekindle::viewer {

struct Request {
    uint32_t scene = 0;  ///< the `SceneInfo::serial` that it was made for
    /// Its size is always set. Its samples, noise and seconds only say when to stop.
    SceneArguments shot;
    Look look;
    bool race = false;
    std::array<SchedulerKind, 2> racers{SchedulerKind::FixedK, SchedulerKind::Regen};
    bool paused = false;
    bool minimized = false;
    std::optional<Vec2> cursor;  ///< as shares of the image's width and height
    size_t cursor_side = 0;

    /// One for each side of the view.
    std::vector<SchedulerKind> schedulers() const {
        if (race) return {racers.begin(), racers.end()};
        return {shot.options.scheduler.kind};
    }
};

/// What must be done again. Each includes those before it.
enum class Change : uint8_t { Nothing, Status, Picture, Film, Sessions };

Change change_between(const Request& before, const Request& after);

/// The `rekindle render` command for one side of the view, at the samples that it has. `k` is the
/// cut-off that `fixed-k` took.
std::string render_command(const Request& request, size_t side, uint32_t samples, uint32_t k,
                           const std::filesystem::path& image);

}  // namespace rekindle::viewer
