// Where adaptive sampling sends its paths, and when a render looks at its noise.
#pragma once

#include <span>
#include <vector>

#include "film/tiles.h"

namespace rekindle {

/// The next count above `samples` at which a render takes decisions: 16, 32, ... 128, and from
/// there four to each doubling. They are the same for every render, so a resumed one decides alike.
uint32_t next_check(uint32_t samples);
inline bool is_check(uint32_t samples) { return samples > 0 && next_check(samples - 1) == samples; }

/// How many samples each tile gets in each pass from the check at `passes` to the next. A pass has
/// no more paths than the film has pixels. `errors` are the tiles' mean squared relative errors.
std::vector<uint32_t> tile_weights(Tiles tiles, std::span<const double> errors,
                                   std::span<const uint32_t> samples, uint32_t passes);

}  // namespace rekindle
