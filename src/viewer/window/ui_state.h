#pragma once

#include "core/stopwatch.h"
#include "viewer/camera_controller.h"
#include "viewer/layout.h"
#include "viewer/render_thread.h"
#include "viewer/window/window.h"

namespace rekindle::viewer {

/// What the panels and the keys work on, and the actions that they share.
struct UiState {
    struct Toast {
        Notice notice;
        Stopwatch age{};
    };
    static constexpr double toast_seconds = 5;

    Window& window;
    RenderThread& render_thread;
    CameraController controller;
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
    std::optional<Selection> selection{};

    Request& request() { return controller.request; }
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
    void post(std::function<void(InteractiveRenderer&)> task);

private:
    std::string image_name() const;
};

inline constexpr std::array<std::string_view, 3> image_extensions{".png", ".exr", ".pfm"};

void draw_toolbar(UiState& ui, plot::Rectangle area);
void draw_status(const UiState& ui, plot::Rectangle area);
void draw_controls(UiState& ui, plot::Rectangle area);
/// The tab for the material of what was clicked.
void object_tab(UiState& ui);
/// All that lies over the image.
void draw_overlays(const UiState& ui);

void press_key(UiState& ui, const KeyPress& press);
/// Flies for this long, if a key for that is held. Returns whether one is.
bool fly(UiState& ui, double seconds);
/// What each key and each move of the mouse does.
std::span<const std::pair<const char*, const char*>> key_help();

}  // namespace rekindle::viewer
