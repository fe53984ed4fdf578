#pragma once

#include <utility>

#include "rekindle/image.h"
#include "viewer/mouse.h"

struct GLFWwindow;

namespace rekindle::viewer {

struct KeyPress {
    int key = 0;  ///< GLFW's code
    bool shift = false;
    bool control = false;
    bool repeated = false;
};

using Event = std::variant<MouseEvent, KeyPress, std::filesystem::path>;  ///< a path was dropped

/// A window with an OpenGL 3.3 context and Dear ImGui. Whatever the display's density, positions
/// and sizes are in pixels, except for the size that a window is given.
class Window {
public:
    /// Throws `DeviceError` if there is no display, or no such OpenGL.
    Window(ImageSize size, bool wait_for_refresh);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Waits for an event or for `wake`. Returns whether the window needs drawing on its account.
    bool wait(double seconds);
    /// Any thread may call it, while a window exists.
    static void wake();
    std::vector<Event> take_events() { return std::exchange(events_, {}); }
    bool held(int key) const;
    /// Empty if the pointer is elsewhere.
    std::optional<plot::Position> pointer() const;

    ImageSize pixels() const;
    /// What to give the constructor to get this window again.
    ImageSize size() const;
    bool full_screen() const { return before_full_screen_.has_value(); }
    /// How many pixels the display wants for each of a plain one's.
    float density() const;
    bool minimized() const;
    bool closing() const;
    void close();
    void hide();
    void toggle_full_screen();
    void set_title(const std::string& title);
    void copy_to_clipboard(const std::string& text);
    std::string renderer() const;

    /// A new `scale` rebuilds the fonts and the style.
    void begin_frame(float scale);
    /// Draws the interface over what has been drawn.
    void draw_interface();
    Picture capture() const;
    void present();

private:
    void listen();
    plot::Position to_pixels(double x, double y) const;
    void add(MouseEvent event);

    GLFWwindow* window_ = nullptr;
    std::vector<Event> events_;
    bool touched_ = true;
    plot::Position pointer_;
    std::string title_;
    float scale_ = 0;
    std::optional<Crop> before_full_screen_;
};

}  // namespace rekindle::viewer
