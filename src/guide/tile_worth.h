// How much a path is worth in each part of the image.
#pragma once

#include <span>
#include <vector>

#include "guide/return_sums.h"

namespace rekindle {

/// For each tile, the factor from a ray's expected return to its chance of being traced. It is high
/// where the image is dark, since errors are relative, and high in an image with little noise,
/// where roulette would be the main source (Rath et al. 2022).
std::vector<float> tile_worth(std::span<const ReturnSums> tiles);

}  // namespace rekindle
