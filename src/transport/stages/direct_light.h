// Direct light, by next-event estimation: from a path's vertex to one shadow ray.
#pragma once

#include "transport/light.h"
#include "transport/stages/shadow.h"

namespace rekindle {

struct LightCandidate {
    Rgb radiance;  ///< that it gives if nothing blocks it
    Vec3 target;   ///< a point, or the direction of a distant light
    bool distant;
    float mis;  ///< its weight against the material's own samples
};

/// Draws the scene's number of candidates, each from its own stratum of the lights, and keeps one
/// with a chance in proportion to its light (resampled importance sampling, Talbot et al. 2005).
template <Features F, class Scatterer>
RK_INLINE LightCandidate resample_lights(const SceneView& scene, Vec3 from, const Scatterer& bsdf,
                                         RandomPair random) {
    constexpr uint32_t golden_ratio = 0x9e3779b9U;
    const LightsView& lights = scene.lights;
    const auto count = float(lights.candidates);
    float u_keep = unit_float(mix(random.x ^ random.y));
    random.x = uint32_t(uint64_t{random.x} * lights.stratum >> 32);

    LightCandidate kept{};
    float total = 0;
    RK_NO_UNROLL
    for (uint32_t drawn = 0; drawn < lights.candidates; ++drawn) {
        const LightSample light =
            sample_light<F>(scene, from, random, {bsdf.normal(), bsdf.only_reflects()});
        random = {random.x + lights.stratum, random.y + golden_ratio};
        if (is_black(light.weight)) continue;
        const BsdfValue scattered = bsdf.evaluate(light.direction);
        const float mis = mis_weight(light.pdf * count, scattered.pdf);
        const Rgb radiance = scattered.value * light.weight * mis;
        if (!(sum(radiance) >= smallest_normal)) continue;
        const float earlier = total;
        total += sum(radiance);
        if (earlier > 0 && choose(divide(earlier, total), u_keep)) continue;
        kept = {radiance, light.distant ? light.direction : light.end, light.distant, mis};
    }
    if (count > 1 && total > 0) kept.radiance *= divide(total, sum(kept.radiance) * count);
    return kept;
}

/// From an `Interaction` and its `Bsdf`, or a `Collision` and its `PhaseFunction`. Returns whether
/// the shadow ray carries any light.
template <Features F, class Vertex, class Scatterer>
RK_INLINE bool aim_at_light(const SceneView& scene, const Vertex& here, const Scatterer& bsdf,
                            Rgb throughput, RandomPair random, ShadowRay& shadow) {
    const Vec3 position = here.position();
    const LightCandidate light = resample_lights<F>(scene, position, bsdf, random);
    shadow.radiance = throughput * light.radiance;
    shadow.mis = light.mis;
    if (is_black(shadow.radiance)) return false;
    const Vec3 origin =
        here.origin_towards(bsdf, light.distant ? light.target : light.target - position);
    if (light.distant) {
        shadow.ray = {origin, light.target, infinity};
        return true;
    }
    const float distance = length(light.target - origin);
    // The direction is rounded, so the far end strays in proportion to the distance.
    shadow.ray = {origin, (light.target - origin) / distance, distance * (1 - 0x1p-13F)};
    return distance > 0;
}

}  // namespace rekindle
