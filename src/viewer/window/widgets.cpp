#include "viewer/window/widgets.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "viewer/window/theme.h"

namespace rekindle::viewer::widget {
namespace {

template <class Control>
bool row(const char* label, const char* help, Control control) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    tip(help);
    ImGui::SameLine(6.4F * ImGui::GetFontSize());
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool edited = control(("##" + std::string(label)).c_str());
    tip(help);
    return edited;
}

}  // namespace

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::PushFont(font(Font::Bold));
    ImGui::TextColored(ImColor(packed(ink::muted)), "%s", text);
    ImGui::PopFont();
}

void remark(const std::string& text) {
    ImGui::PushFont(font(Font::Small));
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
}

bool choice(const char* label, const char* help, std::span<const std::string_view> names,
            std::string_view shown, size_t& index) {
    return row(label, help, [&](const char* id) {
        if (!ImGui::BeginCombo(id, std::string(shown).c_str(), ImGuiComboFlags_HeightLarge))
            return false;
        bool chosen = false;
        for (size_t i = 0; i < names.size(); ++i) {
            if (!ImGui::Selectable(std::string(names[i]).c_str(), names[i] == shown)) continue;
            index = i;
            chosen = true;
        }
        ImGui::EndCombo();
        return chosen;
    });
}

bool whole_slider(const char* label, const char* help, int& value, int low, int high,
                  const std::string& shown) {
    return row(label, help, [&](const char* id) {
        return ImGui::SliderInt(id, &value, low, high, shown.c_str(),
                                ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    });
}

bool slider(const char* label, const char* help, float& value, float low, float high,
            const char* format, bool logarithmic) {
    return row(label, help, [&](const char* id) {
        return ImGui::SliderFloat(
            id, &value, low, high, format,
            ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    });
}

bool colour(const char* label, const char* help, Rgb& value) {
    constexpr float gamma = 2.2F;
    float shown[3];
    for (int i = 0; i < 3; ++i) shown[i] = std::pow(value[i], 1 / gamma);
    if (!row(label, help, [&](const char* id) { return ImGui::ColorEdit3(id, shown); }))
        return false;
    const auto linear = [&](int i) { return std::pow(std::clamp(shown[i], 0.0F, 1.0F), gamma); };
    value = {linear(0), linear(1), linear(2)};
    return true;
}

bool check(const char* label, const char* help, bool& value) {
    return row(label, help, [&](const char* id) { return ImGui::Checkbox(id, &value); });
}

bool text(const char* label, const char* help, std::string& value) {
    return row(label, help, [&](const char* id) {
        ImGui::InputText(id, &value);
        return ImGui::IsItemDeactivated() &&
               ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter));
    });
}

}  // namespace rekindle::viewer::widget
