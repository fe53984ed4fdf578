// The toolbar and the status bar.
#include <fmt/core.h>

#include "plot/numbers.h"
#include "viewer/window/theme.h"
#include "viewer/window/ui_state.h"

namespace rekindle::viewer {
namespace {

bool button(const char* label, const char* help, bool lit = false) {
    if (lit) {
        for (const ImGuiCol role : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
            ImGui::PushStyleColor(role, packed(ink::accent));
        ImGui::PushStyleColor(ImGuiCol_Text, packed(ink::panel));
    }
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(lit ? 3 : 0);
    tip(help);
    ImGui::SameLine();
    return pressed;
}

void gap() { ImGui::SameLine(0, ImGui::GetFontSize() * 1.4F); }

/// At the right end of a bar, cut short at its start if it would reach `left`.
void draw_at_right(plot::Rectangle bar, double left, const std::string& text, plot::Color color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size = text_size(Font::Small, text);
    list.PushClipRect(vec(left, bar.top), vec(bar.right, bar.bottom));
    draw_text(list, Font::Small,
              {bar.right - ImGui::GetStyle().WindowPadding.x - size.x,
               (bar.top + bar.bottom - size.y) / 2},
              color, text);
    list.PopClipRect();
}

std::string progress_of(const UiState& ui) {
    const Status& status = ui.status;
    if (status.sides.empty()) return "";
    const Status::Side& side = status.sides.front();
    std::string text =
        fmt::format("{} × {}{}", side.size.width, side.size.height, side.preview ? " preview" : "");
    if (status.sides.size() > 1) return text;
    text += fmt::format("   ·   {} spp in {:.2f} s", side.samples, side.seconds);
    if (side.noise) {
        text += "   ·   noise " + plot::bounded_percent(*side.noise, side.noise_is_lower_bound);
    }
    return text + "   ·   " + plot::with_prefix(side.paths_per_second) + "paths/s";
}

std::string values_of(const Status::Cursor& cursor, const Look& look) {
    const auto triple = [](Vec3 value) {
        return fmt::format("{:.3g}  {:.3g}  {:.3g}", value.x, value.y, value.z);
    };
    std::string text =
        fmt::format("pixel {}, {}   ·   radiance {}", cursor.x, cursor.y, triple(cursor.colour));
    const bool denoised = look.layer == Layer::Colour && look.denoiser != Denoiser::None;
    if (is_colour(look.layer) && !denoised) return text;
    return text + fmt::format("   ·   {} {}",
                              denoised ? "denoised" : layer_names.at(size_t(look.layer)),
                              is_scalar(look.layer) ? fmt::format("{:.5g}", cursor.layer.x)
                                                    : triple(cursor.layer));
}

}  // namespace

void draw_toolbar(UiState& ui, plot::Rectangle area) {
    begin_panel("toolbar", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double middle = (area.top + area.bottom - font(Font::Large)->FontSize) / 2;
    draw_text(list, Font::Large, {ImGui::GetCursorScreenPos().x, middle}, ink::accent, "Rekindle");
    ImGui::Dummy({text_size(Font::Large, "Rekindle").x, 1});
    gap();

    Request& request = ui.request();
    ImGui::BeginDisabled(ui.controller.scene() == nullptr);
    if (button("Race", "Give two schedulers equal time, side by side (R)", request.race))
        request.race = !request.race;
    if (button("Pause", "Stop rendering, and hold the plots still (Space)", request.paused))
        ui.toggle_pause();
    if (button("Step", "Follow one warp for one more path step (full stop; comma goes back)"))
        ui.advance(1);
    gap();
    if (button("Frame all", "Back away until the whole scene is in view (F)"))
        ui.controller.frame_all();
    if (button("Reset view", "Go back to the first view (Home)")) ui.controller.reset_view();
    gap();
    if (button("Save image", "Write the image as it is now (Ctrl+S)")) ui.save_image();
    if (button("Export report", "Write the JSON report of this view (Ctrl+E)")) ui.export_report();
    if (button("Copy command", "Copy the render command that gives this very image (Ctrl+C)"))
        ui.copy_command();
    gap();
    ImGui::EndDisabled();
    if (button("Help", "List the mouse moves and the keys (F1)", ui.help)) ui.help = !ui.help;

    if (const SceneInfo* scene = ui.controller.scene()) {
        draw_at_right(area, ImGui::GetCursorScreenPos().x,
                      scene->outline.file.stem().string() + "   ·   " + ui.status.device.name,
                      ink::muted);
    }
    ImGui::End();
}

void draw_status(const UiState& ui, plot::Rectangle area) {
    begin_panel("status", area, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double scale = ui.viewport.scale;
    const double top = (area.top + area.bottom - font(Font::Small)->FontSize) / 2;
    const Activity activity = ui.status.activity;
    std::string state(activity_names.at(size_t(activity)));
    state[0] = char(std::toupper(state[0]));
    draw_text(list, Font::Small, {12 * scale, top},
              activity == Activity::Converged ? plot::colors::sky : ink::accent, state);
    const std::string progress = progress_of(ui);
    draw_text(list, Font::Small, {90 * scale, top}, ink::text, progress);

    const double left = 110 * scale + text_size(Font::Small, progress).x;
    if (ui.status.cursor) {
        draw_at_right(area, left, values_of(*ui.status.cursor, ui.controller.request.look),
                      ink::text);
    } else {
        draw_at_right(area, left, "Drag to orbit, scroll to zoom, click to select", ink::muted);
    }
    ImGui::End();
}

}  // namespace rekindle::viewer
