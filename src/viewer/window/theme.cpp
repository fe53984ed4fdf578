#include "viewer/window/theme.h"

#include <cmath>

#include "viewer/window/embedded.h"

namespace rekindle::viewer {
namespace {

void add_font(std::string_view file, float pixels) {
    // Latin, Greek and Cyrillic, for the names of files, and punctuation.
    static constexpr std::array<ImWchar, 9> ranges{0x20,   0x17F,  0x370,  0x4FF, 0x2013,
                                                   0x2026, 0x2212, 0x2212, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thinner
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), int(file.size()),
                                               std::round(pixels), &config, ranges.data());
}

void set_colors(ImGuiStyle& style) {
    constexpr plot::Color raised{46, 51, 62};
    constexpr plot::Color hovered{60, 66, 81};
    constexpr plot::Color pressed{75, 83, 101};
    constexpr plot::Color grab{122, 86, 42};  // dark enough for the value that is written over it
    const auto set = [&](plot::Color color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImColor(packed(color));
    };
    ImGui::StyleColorsDark(&style);
    set(ink::text, {ImGuiCol_Text});
    set(ink::muted, {ImGuiCol_TextDisabled});
    set(ink::panel, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_ScrollbarBg});
    set(ink::rule, {ImGuiCol_Border, ImGuiCol_Separator});
    set({36, 40, 49}, {ImGuiCol_PopupBg});
    set(raised, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_Header,
                  ImGuiCol_TabActive, ImGuiCol_ScrollbarGrab});
    set(pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
                  ImGuiCol_HeaderActive, ImGuiCol_TabHovered});
    set(grab, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg});
    set(ink::accent, {ImGuiCol_CheckMark});
}

}  // namespace

void apply_theme(float scale) {
    ImGui::GetIO().Fonts->Clear();
    add_font(embedded::regular_font(), 15 * scale);
    add_font(embedded::regular_font(), 14 * scale);  // its em is `plot::text_size`
    add_font(embedded::medium_font(), 15 * scale);
    add_font(embedded::medium_font(), 20 * scale);

    ImGuiStyle& style = ImGui::GetStyle() = {};
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {4, 4};
    style.WindowMinSize = {8, 8};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    set_colors(style);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[int(which)]; }

ImVec2 text_size(Font which, const std::string& text, double wrap_width) {
    return font(which)->CalcTextSizeA(font(which)->FontSize, FLT_MAX, float(wrap_width),
                                      text.c_str());
}

void draw_text(ImDrawList& list, Font which, plot::Position at, plot::Color color,
               const std::string& text, double wrap_width) {
    list.AddText(font(which), font(which)->FontSize, vec(at.x, at.y), packed(color), text.c_str(),
                 nullptr, float(wrap_width));
}

void begin_panel(const char* name, plot::Rectangle area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(vec(area.left, area.top));
    ImGui::SetNextWindowSize(vec(area.width(), area.height()));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRectFullScreen();
    list.AddRect(vec(area.left, area.top), vec(area.right, area.bottom), packed({14, 15, 19}));
    list.PopClipRect();
}

void tip(const char* text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

}  // namespace rekindle::viewer
