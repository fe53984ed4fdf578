#pragma once

#include "core/stopwatch.h"
#include "viewer/director.h"
#include "viewer/engine.h"
#include "viewer/layout.h"
#include "viewer/window/window.h"

namespace rekindle::viewer {

/// What the panels and the keys work on, and the actions that they share.
struct Desk {
    struct Toast {
        Notice notice;
        Stopwatch age{};
    };
    static constexpr double toast_seconds = 5;

    Window& window;
    Engine& engine;
    Director director;
    Preferences preferences;
    Status status{};
    Viewport viewport{};
    /// The path step that a pause is at, from 1, or zero.
    uint32_t step = 0;
    bool help = false;
    bool has_saved = false;   ///< so the window must not close without waiting for that
    std::string file_stem{};  ///< of what is saved
    size_t image_format = 0;
    std::string file_to_open{};
    std::vector<Toast> toasts{};

    Request& request() { return director.request; }
    /// The K in use, or that `fixed-k` would use.
    uint32_t k() const;

    void toggle_pause();
    /// Pauses. Going past the end of the recording makes a new one.
    void advance(int steps);
    void open(const std::filesystem::path& file);
    void reload();
    /// Closes the help, the notices and the error of a file.
    void dismiss();
    void save_image();
    void export_report();
    void copy_command();
    void tell(const Notice& notice);
    /// Runs a task on the view as it is now.
    void post(std::function<void(Studio&)> task);

private:
    std::string image_name() const;
};

inline constexpr std::array<std::string_view, 3> image_extensions{".png", ".exr", ".pfm"};

void draw_toolbar(Desk& desk, plot::Rectangle area);
void draw_status(const Desk& desk, plot::Rectangle area);
void draw_controls(Desk& desk, plot::Rectangle area);
/// All that lies over the image.
void draw_overlays(const Desk& desk);

void press_key(Desk& desk, const KeyPress& press);
/// Flies for this long, if a key for that is held. Returns whether one is.
bool fly(Desk& desk, double seconds);
/// What each key and each move of the mouse does.
std::span<const std::pair<const char*, const char*>> key_help();

}  // namespace rekindle::viewer
