#include <fmt/core.h>
#include <imgui.h>

#include "viewer/window/ui_state.h"
#include "viewer/window/widgets.h"

namespace rekindle::viewer {

void object_tab(UiState& ui) {
    if (!ui.selection) {
        widget::remark("Click an object in the image to change its colour and its roughness.");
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
}

}  // namespace rekindle::viewer
