// The guide's roulette: a ray is traced with a chance that follows the light that it is expected to
// bring to its pixel. The plain rule would undo a guide, since it ends the very paths whose weight
// has fallen because they head for the light.
#pragma once

#include "transport/stages/guiding.h"
#include "transport/stages/roulette.h"
#include "transport/stages/shadow.h"

namespace rekindle {

/// From this segment on, no path is sure to survive.
inline constexpr uint32_t guided_depth_for_cap = 12;

/// For a path that has scattered. `albedo` is that of the bounce, and `random` is uniform in [0,
/// 1).
RK_INLINE bool survives_learned_roulette(const GuideView& guide, const Steering& steering,
                                         float albedo, Path& path, float random) {
    if (path.depth < guide.roulette_depth) return true;
    // The error is relative in each colour, so the largest one counts for more than its third.
    const float weight =
        lerp(max_component(steering.throughput), sum(steering.throughput) * (1.0F / 3), 0.5F) *
        square(path.eta);
    float survival = 1;
    if (steering.expected_return > 0) {
        survival = guide.worth(path.pixel, path.sample) * weight * steering.expected_return;
    } else if (path.depth >= 3) {
        // Nothing is known of the light ahead, so only faint paths that grow fainter are ended.
        survival = max(20 * weight, albedo);
    }
    const float cap = path.depth < guided_depth_for_cap ? 1 : most_survival;
    return play_roulette(clamp(survival, guide.least_survival, cap), random, path.throughput);
}

/// The same for a shadow ray. Its light is known, but not whether it gets through.
RK_INLINE bool shadow_survives(const GuideView& guide, const Steering& steering, const Path& path,
                               ShadowRay& shadow, float random) {
    if (path.depth < guide.roulette_depth) return true;
    const float light =
        max_component(shadow.radiance) * guide.inverse_brightness * steering.clear_root;
    const float survival = guide.worth(path.pixel, path.sample) * light;
    return play_roulette(clamp(survival, guide.least_shadow_survival, 1.0F), random,
                         shadow.radiance);
}

}  // namespace rekindle
