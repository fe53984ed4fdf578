#include "guide/plan.h"

#include <algorithm>
#include <bit>

namespace rekindle {
namespace {

GuideTiles tiles_for(uint32_t width, uint32_t height) {
    constexpr uint32_t most_tiles = 1 << 15;
    for (uint32_t shift = 3;; ++shift) {
        const uint32_t across = ((width - 1) >> shift) + 1;
        const uint32_t count = across * (((height - 1) >> shift) + 1);
        if (count <= most_tiles) return {shift, across, count};
    }
}

}  // namespace

GuidePlan::GuidePlan(uint32_t image_width, uint32_t image_height)
    : width(image_width), height(image_height), tiles(tiles_for(width, height)) {
    const auto pixels = uint32_t(std::clamp<uint64_t>(uint64_t{width} * height, 1 << 12, 1 << 21));
    cells = std::max(pixels / 160, 128U);
    slots = std::bit_ceil(cells) * 16;
    census_paths = std::max(cells * 8, 4096U);

    // Each round has 1.6 times the paths of the last. Those before the first sample have three for
    // each pixel in all, and the first later one has one.
    constexpr int first_rounds = 7;
    uint32_t end = census_paths;
    uint32_t paths = std::max(pixels, 1U << 13) / 15;
    for (int round = 1; round <= first_rounds; ++round, paths += paths * 3 / 5) {
        rounds.push_back({0, end += paths, round == first_rounds});
    }
    paths = pixels;
    for (uint32_t stage = 1; stage < guide_stages; ++stage, paths += paths * 3 / 5) {
        rounds.push_back({stage, end += paths, true});
    }
}

}  // namespace rekindle
