#include "guide/plan.h"

#include <algorithm>
#include <bit>

#include "guide/knobs.h"

namespace rekindle {
namespace {

GuideTiles tiles_for(uint32_t width, uint32_t height) {
    constexpr uint32_t most_tiles = 1 << 15;
    for (auto shift = uint32_t(knob("shift", 4));; ++shift) {
        const uint32_t across = ((width - 1) >> shift) + 1;
        const uint32_t count = across * (((height - 1) >> shift) + 1);
        if (count <= most_tiles) return {shift, across, count};
    }
}

}  // namespace

GuidePlan::GuidePlan(uint32_t image_width, uint32_t image_height)
    : width(image_width), height(image_height), tiles(tiles_for(width, height)) {
    const auto pixels = uint32_t(std::clamp<uint64_t>(uint64_t{width} * height, 1 << 12, 1 << 21));
    cells = std::clamp(uint32_t(pixels / knob("per_cell", 112)), 128U, 60000U);
    slots = std::bit_ceil(cells) * 16;
    census_paths = std::max(cells * 8, 4096U);

    uint32_t end = census_paths;
    const int count = int(knob("rounds", 5));
    const double growth = knob("growth", 1.6F);
    const double first = std::max(pixels * knob("first", 2), 32768.0F) * (growth - 1) / (std::pow(growth, count) - 1);
    for (int round = 0; round < count; ++round) {
        rounds.push_back({0, end += uint32_t(first * std::pow(growth, round)), round + 1 == count});
    }
    for (uint32_t stage = 1; stage < guide_stages; ++stage) {
        const double paths = pixels * knob("later", 1) * std::pow(knob("later_growth", 1.6F), stage - 1);
        rounds.push_back({stage, end += uint32_t(paths), true});
    }
}

}  // namespace rekindle
