#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "viewer/window/ui_state.h"
#include "viewer/window/widgets.h"

namespace rekindle::viewer {
namespace {

/// The hemisphere over the point, from above. Its shades run from a sixteenth of the plain
/// density to sixteen times it.
void draw_guide_table(const GuideTable& table) {
    constexpr int side = GuideTable::side;
    const float radius = std::min(ImGui::GetContentRegionAvail().x, 9 * ImGui::GetFontSize()) / 2;
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    const auto corner = [&](int x, int y) {
        const Vec2 on_disk = table.corners[y * (side + 1) + x];
        return ImVec2(top_left.x + radius * (1 + on_disk.x), top_left.y + radius * (1 - on_disk.y));
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = std::exchange(canvas.Flags, ImDrawListFlags_None);  // no seams
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float heat =
                std::clamp(0.5F + std::log2(table.densities[y * side + x]) / 8, 0.0F, 1.0F);
            canvas.AddQuadFilled(corner(x, y), corner(x + 1, y), corner(x + 1, y + 1),
                                 corner(x, y + 1),
                                 ImColor(std::sqrt(heat), heat * heat, 0.25F * (1 - heat)));
        }
    }
    canvas.Flags = flags;
    ImGui::Dummy({2 * radius, 2 * radius});
}

void guide_section(const Status::Guide& guide) {
    widget::heading("Guide");
    if (!guide.table) {
        widget::remark(guide.on ? "Click a matte surface to see where its rays go."
                                : "This image is not guided.");
        return;
    }
    draw_guide_table(*guide.table);
    widget::remark(
        fmt::format("Where rays go, with the normal in the middle: up to {:.1f} times as often as "
                    "without the guide.",
                    std::ranges::max(guide.table->densities)));
}

}  // namespace

void object_tab(UiState& ui) {
    if (!ui.selection) {
        widget::remark(
            "Click an object in the image to change its colour and its roughness, and to see the "
            "guide there.");
        return;
    }
    auto& [pick, colour, roughness] = *ui.selection;
    MaterialEdits& edits = ui.request().edits;
    widget::heading(
        fmt::format("Object {}, material {}", pick.object.id, pick.material.id).c_str());
    if (widget::colour("Colour", "What it reflects or lets through; a texture is multiplied by it",
                       colour)) {
        edits[pick.material].colour = colour;
    }
    float rough = roughness.value_or(1);
    if (widget::slider("Roughness", "From 0, a mirror, to 1; a matte surface gets a clear coat",
                       rough, 0, 1, roughness ? "%.2f" : "none")) {
        edits[pick.material].roughness = roughness = rough;
    }
    ImGui::Spacing();
    widget::remark(
        "Whatever has this material changes with it. Saved images have the edits, but the scene's "
        "files and copied commands do not. F5 undoes them.");
    guide_section(ui.status.guide);
}

}  // namespace rekindle::viewer
