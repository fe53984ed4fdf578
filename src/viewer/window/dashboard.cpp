#include "viewer/window/dashboard.h"

#include <utility>

#include "viewer/plots.h"
#include "viewer/window/theme.h"

namespace rekindle::viewer {
namespace {

/// In the order of `Layout::plots`. In a race, each side's lanes lie below it.
std::array<Plot, 6> plots_of(const Telemetry& data, uint32_t step) {
    if (data.sides.size() == 2) {
        return {threads_plot(data, 0, step), lane_map_plot(data, 0, step),
                threads_plot(data, 1, step), lane_map_plot(data, 1, step),
                path_length_plot(data),      noise_plot(data)};
    }
    return {threads_plot(data, 0, step), lane_map_plot(data, 0, step),
            path_length_plot(data),      noise_plot(data),
            stages_plot(data),           speed_plot(data)};
}

}  // namespace

void Dashboard::draw(const std::shared_ptr<const Telemetry>& telemetry, uint32_t step,
                     const Layout& layout) {
    const std::array areas = layout.plots();
    const std::tuple wanted{telemetry, step, layout.status.right, layout.status.bottom,
                            layout.scale};
    if (telemetry != nullptr && std::exchange(made_for_, wanted) != wanted) {
        plots_.clear();
        for (Plot& plot : plots_of(*telemetry, step)) {
            plots_.emplace_back(std::move(plot), areas.at(plots_.size()), layout.scale);
        }
    }
    for (size_t i = 0; i < areas.size(); ++i) {
        begin_panel(("plot " + std::to_string(i)).c_str(), areas[i]);
        if (i < plots_.size()) plots_[i].draw();
        ImGui::End();
    }
}

}  // namespace rekindle::viewer
