#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "viewer/window/ui_state.h"

namespace rekindle::viewer {
namespace {

constexpr std::array<std::pair<int, Vec3d>, 6> flight_keys{{{GLFW_KEY_W, {0, 0, 1}},
                                                            {GLFW_KEY_S, {0, 0, -1}},
                                                            {GLFW_KEY_D, {1, 0, 0}},
                                                            {GLFW_KEY_A, {-1, 0, 0}},
                                                            {GLFW_KEY_E, {0, 1, 0}},
                                                            {GLFW_KEY_Q, {0, -1, 0}}}};

void press_with_control(UiState& ui, int key) {
    if (key == GLFW_KEY_S) ui.save_image();
    if (key == GLFW_KEY_E) ui.export_report();
    if (key == GLFW_KEY_C) ui.copy_command();
    if (key == GLFW_KEY_Q) ui.window.close();
}

/// Returns false for a key that does not repeat.
bool press_repeating(UiState& ui, int key) {
    constexpr double turn = 0.05;
    std::optional<uint32_t>& k = ui.request().render.options.fixed_k;
    switch (key) {
        case GLFW_KEY_PERIOD: ui.advance(1); break;
        case GLFW_KEY_COMMA: ui.advance(-1); break;
        case GLFW_KEY_LEFT_BRACKET: k = std::max(ui.k(), 2U) - 1; break;
        case GLFW_KEY_RIGHT_BRACKET: k = std::min(ui.k() + 1, max_finite_depth); break;
        case GLFW_KEY_LEFT: ui.controller.orbit(turn, 0); break;
        case GLFW_KEY_RIGHT: ui.controller.orbit(-turn, 0); break;
        case GLFW_KEY_UP: ui.controller.orbit(0, turn); break;
        case GLFW_KEY_DOWN: ui.controller.orbit(0, -turn); break;
        default: return false;
    }
    return true;
}

}  // namespace

void press_key(UiState& ui, const KeyPress& press) {
    const int key = press.key;
    if ((!press.control && press_repeating(ui, key)) || press.repeated) return;
    if (press.control) return press_with_control(ui, key);

    Request& request = ui.request();
    const std::vector<std::string_view> schedulers = scheduler_names();
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9 && size_t(key - GLFW_KEY_1) < schedulers.size()) {
        const std::string chosen(schedulers[key - GLFW_KEY_1]);
        if (request.race) {
            request.racers[press.shift ? 1 : 0] = chosen;
        } else {
            request.render.options.scheduler = chosen;
        }
    }
    for (const auto& [flight_key, way] : flight_keys) {  // a tap may be over before the next frame
        if (key == flight_key) ui.controller.fly(way * 0.02);
    }
    switch (key) {
        case GLFW_KEY_SPACE: ui.toggle_pause(); break;
        case GLFW_KEY_R: request.race = !request.race; break;
        case GLFW_KEY_F: ui.controller.frame_all(); break;
        case GLFW_KEY_HOME: ui.controller.reset_view(); break;
        case GLFW_KEY_H: ui.preferences.panels = !ui.preferences.panels; break;
        case GLFW_KEY_F1: ui.help = !ui.help; break;
        case GLFW_KEY_ESCAPE: ui.dismiss(); break;
        case GLFW_KEY_F5: ui.reload(); break;
        case GLFW_KEY_F11: ui.window.toggle_full_screen(); break;
        default: break;
    }
}

bool fly(UiState& ui, double seconds) {
    const Window& window = ui.window;
    if (window.held(GLFW_KEY_LEFT_CONTROL) || window.held(GLFW_KEY_RIGHT_CONTROL)) return false;
    Vec3d way;
    for (const auto& [key, direction] : flight_keys) {
        if (window.held(key)) way = way + direction;
    }
    if (way == Vec3d{}) return false;
    const bool fast = window.held(GLFW_KEY_LEFT_SHIFT) || window.held(GLFW_KEY_RIGHT_SHIFT);
    ui.controller.fly(way * (seconds * (fast ? 2.4 : 0.6)));
    return true;
}

std::span<const std::pair<const char*, const char*>> key_help() {
    static constexpr std::pair<const char*, const char*> lines[] = {
        {"drag, arrows", "orbit"},
        {"Shift + drag, middle drag", "pan"},
        {"wheel", "zoom; with Ctrl, the field of view"},
        {"right drag", "look around"},
        {"W A S D Q E", "fly; faster with Shift"},
        {"click", "select an object, focus on it and orbit at its depth"},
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
