// One estimator, several schedules. A scheduler decides where and when a path runs, never what it
// does, so at one depth limit all of them give the same bytes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rekindle {

/// A row of the table of schedulers. Rows last for ever, and their addresses follow their order.
struct SchedulerKind {
    std::string_view name;
    std::string_view dead_lane;  ///< completes "a lane whose path has died ..."
    std::string_view step;       ///< what one step of its utilization trace is
    uint32_t colour;             ///< 0xRRGGBB, for plots on white
    uint32_t colour_on_dark;

    bool cuts_off = false;     ///< it ends paths after K steps, and so loses light
    bool regenerates = false;  ///< a lane whose path has died starts another
    bool one_kernel = false;   ///< warps run whole paths; otherwise the host launches each stage
};

std::vector<const SchedulerKind*> all_schedulers();
std::vector<std::string_view> scheduler_names();

/// Throws `OptionError` for an unknown name.
const SchedulerKind& scheduler_named(std::string_view name);

inline constexpr std::string_view default_scheduler = "persistent";

}  // namespace rekindle
