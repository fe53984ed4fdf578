// How large the guide of an image is, and how many paths teach it. All of it follows from the whole
// image's size, so crops, parts, ranks and devices learn the same guide.
#pragma once

#include <vector>

#include "transport/guide_view.h"

namespace rekindle {

/// Paths that are traced with one set of tables, after which the tables are made again.
struct PilotRound {
    uint32_t stage;  ///< that its tables are for
    uint32_t end;    ///< how many paths the pilot has traced by then
    bool ends_stage;
};

struct GuidePlan {
    GuidePlan(uint32_t image_width, uint32_t image_height);

    uint32_t width, height;
    GuideTiles tiles;
    uint32_t cells;
    uint32_t slots;
    uint32_t census_paths;
    std::vector<PilotRound> rounds;
};

}  // namespace rekindle
