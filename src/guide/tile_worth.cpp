#include "guide/tile_worth.h"

#include "guide/median.h"

namespace rekindle {

std::vector<float> tile_worth(std::span<const ReturnSums> tiles) {
    std::vector<float> lit;
    for (const ReturnSums& tile : tiles) {
        if (tile.light() > 0) lit.push_back(tile.light() / tile.count());
    }
    const float typical = lit.empty() ? 1 : median_of(lit);
    const float darkness = 1.2F * typical;  // dimmer tiles are worth little more

    std::vector<float> worth;
    double variances = 0;
    double seen = 0;
    for (const ReturnSums& tile : tiles) {
        const float mean = tile.count() > 0 ? tile.light() / tile.count() : typical;
        worth.push_back(1 / sqrt(square(mean) + square(darkness)));
        if (tile.count() == 0) continue;
        variances +=
            max(tile.squared_light() / tile.count() - square(mean), 0.0F) * square(worth.back());
        ++seen;
    }
    const float noise = max(sqrt(float(variances / std::max(seen, 1.0))), 0.05F);
    const float gain = 2.2F / noise;
    for (float& tile : worth) tile *= gain;
    return worth;
}

}  // namespace rekindle
