// What the interface asks of the renderer. The image is held as the library's options, from which
// the command that is copied is made, so it cannot mean anything else than what is shown.
#pragma once

#include "rekindle/option_table.h"

namespace rekindle::viewer {

/// What the user has changed of one material.
struct MaterialEdit {
    std::optional<Rgb> colour;
    std::optional<float> roughness;

    bool operator==(const MaterialEdit&) const = default;
};
using MaterialEdits = std::map<MaterialHandle, MaterialEdit>;

struct Request {
    uint32_t scene = 0;  ///< the `SceneInfo::serial` that it was made for
    /// Its size is always set. Its samples, noise and seconds only say when to stop, and `look`
    /// stands in for its options for finishing.
    RenderRequest render;
    Look look;
    MaterialEdits edits;
    bool race = false;
    std::array<std::string, 2> racers{"fixed-k", "regen"};
    bool paused = false;
    bool minimized = false;
    std::optional<Vec2> cursor;  ///< as shares of the image's width and height
    size_t cursor_side = 0;

    /// One for each side of the view.
    std::vector<const SchedulerKind*> schedulers() const;
    /// The options of one side, with the look among them.
    Options options_of(size_t side) const;
};

/// The options with this very camera.
Options with_camera(Options options, const CameraDescription& camera);

/// What must be done again. Each includes those before it.
enum class Change : uint8_t { Nothing, Status, Picture, Film, Sessions };

Change change_between(const Request& before, const Request& after);

/// The `rekindle render` command for one side of the view, at the samples that it has. `k` is the
/// cut-off that `fixed-k` took.
std::string render_command(const Request& request, size_t side, uint32_t samples, uint32_t k,
                           const std::filesystem::path& image);

}  // namespace rekindle::viewer
