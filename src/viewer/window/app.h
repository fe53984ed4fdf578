#pragma once

#include "flags/view_flags.h"
#include "viewer/window/dashboard.h"
#include "viewer/window/screen.h"
#include "viewer/window/ui_state.h"

namespace rekindle::viewer {

/// The interface's thread: events become a request, and the render thread's news becomes a frame.
class App {
public:
    App(const ViewArguments& arguments, const Preferences& preferences);

    /// Until the window is closed, or the frames of `--frames` are drawn.
    ExitCode run();
    const Preferences& preferences() const { return ui_.preferences; }

private:
    /// Times the frames that show new samples, from the end of the first.
    struct FrameRate {
        uint32_t frames = 0;
        uint32_t previews = 0;  ///< frames of less than the full size
        Stopwatch clock;
        double seconds = 0;
        double display_seconds = 0;  ///< in OpenGL's drawing and the swap
    };

    bool unattended() const { return arguments_.frames > 0; }
    /// Returns whether there was any.
    bool hear_news();
    void receive(const Message& message);
    void handle(const Event& event);
    void update_request();
    void draw(bool last);
    /// Only for when the window has closed.
    void wait_for(const std::function<void(InteractiveRenderer&)>& work);
    void print_report();

    const ViewArguments& arguments_;
    Window window_;
    RenderThread render_thread_;
    Screen screen_;
    UiState ui_;
    Layout layout_;
    Dashboard dashboard_;
    Mouse mouse_;

    uint64_t requests_ = 0;
    uint64_t drawn_rounds_ = 0;
    bool flying_ = false;
    Stopwatch since_update_;
    double swing_ = 0;  ///< the phase of `--orbit`
    FrameRate rate_;
    std::optional<std::string> screenshot_;  ///< the last frame, as a PNG file
};

}  // namespace rekindle::viewer
