#include "viewer/window/window.h"

#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include "flags/view_flags.h"
#include "viewer/window/theme.h"

namespace rekindle::viewer {
namespace {

[[noreturn]] void refuse(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = what + " (" + (cause != nullptr ? cause : "no cause given") + ")";
    glfwTerminate();
    refuse_without_display(message);
}

}  // namespace

Window::Window(ImageSize size, bool wait_for_refresh) {
    if (glfwInit() == GLFW_FALSE) refuse("cannot open the display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // a projector keeps its picture
    window_ = glfwCreateWindow(size.width, size.height, "Rekindle", nullptr, nullptr);
    if (window_ == nullptr) refuse("cannot open a window with OpenGL 3.3");
    glfwSetWindowSizeLimits(window_, smallest_window.width, smallest_window.height, GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    if (gladLoadGL(glfwGetProcAddress) == 0) refuse("cannot load OpenGL");
    glfwSwapInterval(wait_for_refresh ? 1 : 0);

    listen();  // ImGui then passes events on to these callbacks
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::listen() {
    using enum MouseEvent::Kind;
    static constexpr auto touch = [](GLFWwindow* window) -> Window& {
        Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
        self.touched_ = true;
        return self;
    };
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        Window& self = touch(window);
        self.pointer_ = self.to_pixels(x, y);
        self.add({.kind = Move});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        touch(window).add(
            {.kind = action == GLFW_PRESS ? Press : Release, .button = MouseEvent::Button(button)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
        touch(window).add({.kind = Scroll, .notches = notches});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
        Window& self = touch(window);
        if (action == GLFW_RELEASE) return;
        self.events_.emplace_back(KeyPress{key, (modifiers & GLFW_MOD_SHIFT) != 0,
                                           (modifiers & GLFW_MOD_CONTROL) != 0,
                                           action == GLFW_REPEAT});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) touch(window).events_.emplace_back(std::filesystem::path(paths[0]));
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { touch(window); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { touch(window); });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* window, int) { touch(window); });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int) { touch(window); });
}

void Window::add(MouseEvent event) {
    event.at = pointer_;
    event.shift = held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT);
    event.control = held(GLFW_KEY_LEFT_CONTROL) || held(GLFW_KEY_RIGHT_CONTROL);
    events_.emplace_back(event);
}

plot::Position Window::to_pixels(double x, double y) const {
    int width = 0;
    glfwGetWindowSize(window_, &width, nullptr);
    const double ratio = double(pixels().width) / std::max(width, 1);
    return {x * ratio, y * ratio};
}

bool Window::wait(double seconds) {
    if (seconds > 0 && !touched_) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(touched_, false);
}

void Window::wake() { glfwPostEmptyEvent(); }
bool Window::held(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

std::optional<plot::Position> Window::pointer() const {
    if (glfwGetWindowAttrib(window_, GLFW_HOVERED) == GLFW_FALSE) return {};
    return pointer_;
}

ImageSize Window::pixels() const {
    ImageSize size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return size;
}

ImageSize Window::size() const {
    const auto plain = [&](int side) { return int(std::lround(float(side) / density())); };
    return {plain(pixels().width), plain(pixels().height)};
}

float Window::density() const {
    float density = 1;
    glfwGetWindowContentScale(window_, &density, nullptr);
    return density;
}

bool Window::minimized() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE; }
bool Window::closing() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }
void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
void Window::hide() { glfwHideWindow(window_); }

void Window::toggle_full_screen() {
    if (const std::optional<Crop> old = std::exchange(before_full_screen_, {})) {
        return glfwSetWindowMonitor(window_, nullptr, old->x, old->y, old->width, old->height, 0);
    }
    Crop old;
    glfwGetWindowSize(window_, &old.width, &old.height);
    glfwGetWindowPos(window_, &old.x, &old.y);
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const plot::Position centre{old.x - left + old.width / 2.0, old.y - top + old.height / 2.0};
        if (!contains({0, 0, double(mode.width), double(mode.height)}, centre)) continue;
        before_full_screen_ = old;
        return glfwSetWindowMonitor(window_, monitor, 0, 0, mode.width, mode.height,
                                    mode.refreshRate);
    }
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::copy_to_clipboard(const std::string& text) {
    glfwSetClipboardString(window_, text.c_str());
}

std::string Window::renderer() const {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Window::begin_frame(float scale) {
    ImGui_ImplOpenGL3_NewFrame();
    if (std::exchange(scale_, scale) != scale) {
        apply_theme(scale);
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 ratio = std::exchange(io.DisplayFramebufferScale, {1, 1});
    io.DisplaySize = {io.DisplaySize.x * ratio.x, io.DisplaySize.y * ratio.y};
    if (ImGui::IsMousePosValid()) io.MousePos = {io.MousePos.x * ratio.x, io.MousePos.y * ratio.y};
    ImGui::NewFrame();
}

void Window::draw_interface() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

Picture Window::capture() const {
    const auto [width, height] = pixels();
    Picture picture{width, height, std::vector<Rgba8>(size_t(width) * height)};
    for (int row = 0; row < height; ++row) {
        glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &picture.pixels[size_t(row) * width]);
    }
    return picture;
}

/// Frames that queued up would show the camera late.
void Window::present() {
    glfwSwapBuffers(window_);
    glFinish();
}

}  // namespace rekindle::viewer
