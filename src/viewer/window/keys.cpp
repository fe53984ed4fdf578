#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "viewer/window/desk.h"

namespace rekindle::viewer {
namespace {

constexpr std::array<std::pair<int, Vec3d>, 6> flight_keys{{{GLFW_KEY_W, {0, 0, 1}},
                                                            {GLFW_KEY_S, {0, 0, -1}},
                                                            {GLFW_KEY_D, {1, 0, 0}},
                                                            {GLFW_KEY_A, {-1, 0, 0}},
                                                            {GLFW_KEY_E, {0, 1, 0}},
                                                            {GLFW_KEY_Q, {0, -1, 0}}}};

void press_with_control(Desk& desk, int key) {
    if (key == GLFW_KEY_S) desk.save_image();
    if (key == GLFW_KEY_E) desk.export_report();
    if (key == GLFW_KEY_C) desk.copy_command();
    if (key == GLFW_KEY_Q) desk.window.close();
}

/// Returns false for a key that does not repeat.
bool press_repeating(Desk& desk, int key) {
    constexpr double turn = 0.05;
    std::optional<uint32_t>& k = desk.request().shot.options.fixed_k;
    switch (key) {
        case GLFW_KEY_PERIOD: desk.advance(1); break;
        case GLFW_KEY_COMMA: desk.advance(-1); break;
        case GLFW_KEY_LEFT_BRACKET: k = std::max(desk.k(), 2U) - 1; break;
        case GLFW_KEY_RIGHT_BRACKET: k = std::min(desk.k() + 1, max_finite_depth); break;
        case GLFW_KEY_LEFT: desk.director.orbit(turn, 0); break;
        case GLFW_KEY_RIGHT: desk.director.orbit(-turn, 0); break;
        case GLFW_KEY_UP: desk.director.orbit(0, turn); break;
        case GLFW_KEY_DOWN: desk.director.orbit(0, -turn); break;
        default: return false;
    }
    return true;
}

}  // namespace

void press_key(Desk& desk, const KeyPress& press) {
    const int key = press.key;
    if ((!press.control && press_repeating(desk, key)) || press.repeated) return;
    if (press.control) return press_with_control(desk, key);

    Request& request = desk.request();
    if (key >= GLFW_KEY_1 && size_t(key - GLFW_KEY_1) < scheduler_names.size()) {
        SchedulerKind& chosen = request.race ? request.racers[press.shift ? 1 : 0]
                                             : request.shot.options.scheduler.kind;
        chosen = SchedulerKind(key - GLFW_KEY_1);
    }
    for (const auto& [flight_key, way] : flight_keys) {  // a tap may be over before the next frame
        if (key == flight_key) desk.director.fly(way * 0.02);
    }
    switch (key) {
        case GLFW_KEY_SPACE: desk.toggle_pause(); break;
        case GLFW_KEY_R: request.race = !request.race; break;
        case GLFW_KEY_F: desk.director.frame_all(); break;
        case GLFW_KEY_HOME: desk.director.reset_view(); break;
        case GLFW_KEY_H: desk.preferences.panels = !desk.preferences.panels; break;
        case GLFW_KEY_F1: desk.help = !desk.help; break;
        case GLFW_KEY_ESCAPE: desk.dismiss(); break;
        case GLFW_KEY_F5: desk.reload(); break;
        case GLFW_KEY_F11: desk.window.toggle_full_screen(); break;
        default: break;
    }
}

bool fly(Desk& desk, double seconds) {
    const Window& window = desk.window;
    if (window.held(GLFW_KEY_LEFT_CONTROL) || window.held(GLFW_KEY_RIGHT_CONTROL)) return false;
    Vec3d way;
    for (const auto& [key, direction] : flight_keys) {
        if (window.held(key)) way = way + direction;
    }
    if (way == Vec3d{}) return false;
    const bool fast = window.held(GLFW_KEY_LEFT_SHIFT) || window.held(GLFW_KEY_RIGHT_SHIFT);
    desk.director.fly(way * (seconds * (fast ? 2.4 : 0.6)));
    return true;
}

std::span<const std::pair<const char*, const char*>> key_help() {
    static constexpr std::pair<const char*, const char*> lines[] = {
        {"drag, arrows", "orbit"},
        {"Shift + drag, middle drag", "pan"},
        {"wheel", "zoom; with Ctrl, the field of view"},
        {"right drag", "look around"},
        {"W A S D Q E", "fly; faster with Shift"},
        {"click", "focus, and orbit at that depth"},
        {"F, Home", "frame all, reset the view"},
        {"R", "race two schedulers"},
        {"1 to 6", "scheduler; with Shift, a race's right side"},
        {"[  ]", "lower and raise K"},
        {"Space", "pause"},
        {"full stop, comma", "one path step on, one back"},
        {"Ctrl + S, E, C", "save image, export report, copy command"},
        {"H, F11", "hide the panels, full screen"},
        {"F1, Esc", "this help; close it and any message"},
        {"F5, Ctrl + Q", "reload, quit"}};
    return lines;
}

}  // namespace rekindle::viewer
