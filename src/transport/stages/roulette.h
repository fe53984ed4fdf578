// Russian roulette: a dim path ends at random, and the survivors make up for it.
#pragma once

#include "transport/path_state.h"

namespace rekindle {

/// `random` is uniform in [0, 1). A path that survives has its throughput raised.
RK_INLINE bool survives_roulette(const Estimator& estimator, Path& path, float random) {
    if (path.depth < estimator.roulette_depth) return true;
    // η² undoes the change of radiance at refractions, which is no loss of light.
    const float survival = min(max_component(path.throughput) * square(path.eta), 0.95F);
    if (!(random < survival)) return false;
    path.throughput *= reciprocal(survival);
    return true;
}

}  // namespace rekindle
