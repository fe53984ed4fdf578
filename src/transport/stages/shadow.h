// The shadow ray: how much of a light's sample arrives. Every scheduler decides that here.
#pragma once

#include "transport/traversal.h"

namespace rekindle {

/// Light that reaches the path, times the ray's transmittance.
struct ShadowRay {
    Ray ray;
    Rgb radiance;
    float mis = 1;  ///< the weight of multiple importance sampling that `radiance` holds
};

/// What a shadow ray lets through.
struct Transmittance {
    bool blocked;  ///< nothing
    Rgb share;     ///< otherwise, this much of each colour

    /// Whether a ray that is not blocked loses light on its way.
    RK_INLINE bool dims() const { return share != splat(1); }
};

/// For a shadow ray whose `Query::AnyHit` gave `blocker`. Every surface blocks all light, so the
/// share is a constant, and compilers drop the code that schedulers have for other shares.
RK_INLINE Transmittance transmittance(Hit blocker) { return {blocker.found(), splat(1)}; }

/// Adds the light of a shadow ray that is not blocked to its path's.
RK_INLINE void connect(Rgb& path_radiance, Rgb shadow_radiance, Transmittance passed) {
    path_radiance += passed.dims() ? shadow_radiance * passed.share : shadow_radiance;
}

}  // namespace rekindle
