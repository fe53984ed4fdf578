#include "render/adaptive.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/exact_sum.h"

namespace rekindle {
namespace {

/// No tile falls far below this share of the mean count. So a dim one whose first samples found no
/// light is never given up.
constexpr double least_share = 0.25;
constexpr double largest_share = 32;

/// The rest of a tile's variance is taken from its neighbours. A tile that chose its count alone
/// would dilute its own lucky samples, and so darken the image.
constexpr double own_weight = 0.5;

/// The relative standard deviation of one sample, in each tile.
std::vector<double> deviations(Tiles tiles, std::span<const double> errors,
                               std::span<const uint32_t> samples) {
    const auto variance = [&](uint32_t tile) { return errors[tile] * samples[tile]; };
    std::vector<double> result(tiles.count());
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        const uint32_t column = tile % tiles.across();
        const uint32_t row = tile / tiles.across();
        double around = 0;
        int count = 0;
        for (uint32_t y = std::max(row, 1U) - 1; y < std::min(row + 2, tiles.down()); ++y) {
            for (uint32_t x = std::max(column, 1U) - 1; x < std::min(column + 2, tiles.across());
                 ++x, ++count) {
                around += variance(y * tiles.across() + x);
            }
        }
        result[tile] = std::sqrt(own_weight * variance(tile) + (1 - own_weight) * around / count);
    }
    return result;
}

double pixel_mean(Tiles tiles, std::span<const double> values) {
    double sum = 0;
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        sum += values[tile] * tiles.pixels_in(tile);
    }
    return sum / (double(tiles.width) * tiles.height);
}

}  // namespace

uint32_t next_check(uint32_t samples) {
    const uint32_t step = std::max(std::bit_floor(samples) / 4, 16U);
    return (samples / step + 1) * step;
}

/// For a given number of paths, the summed squared error is least if each tile's count is in
/// proportion to its standard deviation. The passes go to the tiles that are short of that.
std::vector<uint32_t> tile_weights(Tiles tiles, std::span<const double> errors,
                                   std::span<const uint32_t> samples, uint32_t passes) {
    const uint32_t end = next_check(passes);
    std::vector<double> missing = deviations(tiles, errors, samples);
    const double mean_deviation = pixel_mean(tiles, missing);
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        const double share = mean_deviation > 0 ? missing[tile] / mean_deviation : 1;
        const double wanted = end * std::clamp(share, least_share, largest_share);
        missing[tile] = std::max(wanted - samples[tile], 0.0);
    }
    const double mean_missing = pixel_mean(tiles, missing);

    // Each tile passes on to the next what rounding leaves over.
    std::vector<uint32_t> weights(tiles.count());
    uint32_t unspent = tiles.width * tiles.height;
    double owed = 0;
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        const uint32_t pixels = tiles.pixels_in(tile);
        owed += (mean_missing > 0 ? missing[tile] / mean_missing : 1) * pixels;
        const uint32_t room = (max_sum_terms - samples[tile]) / (end - passes);
        weights[tile] =
            std::min({uint32_t(std::max(owed / pixels + 0.5, 0.0)), unspent / pixels, room});
        owed -= double(weights[tile]) * pixels;
        unspent -= weights[tile] * pixels;
    }
    return weights;
}

}  // namespace rekindle
