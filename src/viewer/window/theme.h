// The interface's colours and type, and what all its panels are made of.
#pragma once

#include <imgui.h>

#include "plot/drawing.h"

namespace rekindle::viewer {

namespace ink {
inline constexpr plot::Color panel{27, 30, 37};
inline constexpr plot::Color rule{52, 57, 68};
inline constexpr plot::Color text{226, 229, 235};
inline constexpr plot::Color muted{154, 161, 175};
inline constexpr plot::Color accent{240, 160, 60};
inline constexpr plot::Color alarm{255, 138, 112};
}  // namespace ink

enum class Font : uint8_t { Plain, Small, Bold, Large };

/// Builds the fonts and the style for this many pixels to each of a plain display's.
void apply_theme(float scale);
ImFont* font(Font which);

inline ImU32 packed(plot::Color color, int alpha = 255) {
    return IM_COL32(color.red, color.green, color.blue, alpha);
}
inline ImVec2 vec(double x, double y) { return {float(x), float(y)}; }
ImVec2 text_size(Font which, const std::string& text, double wrap_width = 0);
void draw_text(ImDrawList& list, Font which, plot::Position at, plot::Color color,
               const std::string& text, double wrap_width = 0);

/// A fixed panel. Follow it with `ImGui::End`.
void begin_panel(const char* name, plot::Rectangle area, ImGuiWindowFlags flags = 0);
/// The tooltip of the last control.
void tip(const char* text);

}  // namespace rekindle::viewer
