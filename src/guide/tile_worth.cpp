#include "guide/tile_worth.h"

#include "guide/knobs.h"
#include "guide/median.h"

namespace rekindle {

std::vector<float> tile_worth(std::span<const ReturnSums> tiles) {
    std::vector<float> lit;
    for (const ReturnSums& tile : tiles) {
        if (tile.light() > 0) lit.push_back(tile.light() / tile.count());
    }
    const float typical = lit.empty() ? 1 : median_of(lit);
    const float darkness = knob("dark", 0.6F) * typical;

    std::vector<float> worth;
    double deviations = 0;
    double variances = 0;
    double seen = 0;
    for (const ReturnSums& tile : tiles) {
        const float mean = tile.count() > 0 ? tile.light() / tile.count() : typical;
        worth.push_back(1 / sqrt(square(mean) + square(darkness)));
        if (tile.count() == 0) continue;
        const float deviation = safe_sqrt(tile.squared_light() / tile.count() - square(mean)) * worth.back();
        deviations += deviation;
        variances += square(deviation);
        ++seen;
    }
    seen = std::max(seen, 1.0);
    const float noise = max(lerp(float(deviations / seen), sqrt(float(variances / seen)), knob("vmix", 0)), 0.05F);
    const float gain = knob("gain", 1.4F) / std::pow(noise, knob("vpow", 1));
    for (float& tile : worth) tile *= gain;
    return worth;
}

}  // namespace rekindle
