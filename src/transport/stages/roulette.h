// Russian roulette: a dim path ends at random, and the survivors make up for it.
#pragma once

#include "transport/path_state.h"

namespace rekindle {

/// Even a path between mirrors must end.
inline constexpr float most_survival = 0.95F;

/// `random` is uniform in [0, 1). A survivor has its `weight` raised.
RK_INLINE Flag play_roulette(float survival, float random, Rgb& weight) {
    if (!(random < survival)) return false;
    weight *= reciprocal(survival);
    return true;
}

RK_INLINE Flag survives_roulette(const Estimator& estimator, Path& path, float random) {
    if (path.depth < estimator.roulette_depth) return true;
    // η² undoes the change of radiance at refractions, which is no loss of light.
    const float survival = min(max_component(path.throughput) * square(path.eta), most_survival);
    return play_roulette(survival, random, path.throughput);
}

}  // namespace rekindle
