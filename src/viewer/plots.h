// The live plots, in colours for a dark ground. Whoever draws them sets their sizes.
#pragma once

#include "viewer/status.h"

namespace rekindle::viewer {

namespace lane_colors {
inline constexpr plot::Color reborn{245, 248, 255};
inline constexpr plot::Color active{38, 139, 210};
inline constexpr plot::Color idle = plot::colors::orange;
inline constexpr plot::Color idle_warp{98, 103, 115};
}  // namespace lane_colors

plot::Color color_of(const SchedulerKind* kind);
/// "fixed-k, K = 7"
std::string label_of(const SchedulerKind* kind, uint32_t k);

/// A `step` from 1 up hides the steps after it.
Plot threads_plot(const Telemetry& telemetry, size_t side, uint32_t step);
Plot lane_map_plot(const Telemetry& telemetry, size_t side, uint32_t step);

Plot path_length_plot(const Telemetry& telemetry);
Plot noise_plot(const Telemetry& telemetry);
Plot stages_plot(const Telemetry& telemetry);
Plot speed_plot(const Telemetry& telemetry);

/// The first warp at one step of a recording, counted from 1.
struct WarpStep {
    std::array<uint8_t, lanes_in_warp> segments{};  ///< of each lane's path, or zero if it is idle
    uint32_t ballot = 0;                            ///< the lanes that are active
    int started = 0;  ///< lanes that are on the first segment of a path
};

WarpStep warp_step(const TracedRun& lanes, uint32_t step);

}  // namespace rekindle::viewer
