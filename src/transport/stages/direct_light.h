// Direct light, by next-event estimation: from a path's vertex to one shadow ray.
#pragma once

#include "transport/light.h"
#include "transport/stages/shadow.h"

namespace rekindle {

struct LightCandidate {
    Rgb radiance;  ///< that it gives if nothing blocks it
    Vec3 target;   ///< a point, or the direction of a distant light
    Flag distant;
    float mis;  ///< its weight against the material's own samples
};

/// The scene's number of candidates, each from its own stratum of the lights, of which one is kept
/// with a chance in proportion to its light (resampled importance sampling, Talbot et al. 2005).
class LightReservoir {
public:
    LightReservoir() = default;

    RK_INLINE LightReservoir(const LightsView& lights, RandomPair random)
        : random_{uint32_t(uint64_t{random.x} * lights.stratum >> 32), random.y},
          u_keep_(unit_float(mix(random.x ^ random.y))) {}

    /// What the next candidate must be sampled with.
    RK_INLINE RandomPair random() const { return random_; }

    template <class Scatterer>
    RK_INLINE void add(const LightsView& lights, const LightSample& light, const Scatterer& bsdf) {
        constexpr uint32_t golden_ratio = 0x9e3779b9U;
        random_ = {random_.x + lights.stratum, random_.y + golden_ratio};
        if (is_black(light.weight)) return;
        const BsdfValue scattered = bsdf.evaluate(light.direction);
        const float mis = mis_weight(light.pdf * float(lights.candidates), scattered.pdf);
        const Rgb radiance = scattered.value * light.weight * mis;
        if (!(sum(radiance) >= smallest_normal)) return;
        const float earlier = total_;
        total_ += sum(radiance);
        if (earlier > 0 && choose(divide(earlier, total_), u_keep_)) return;
        kept_ = {radiance, light.end, light.distant, mis};
    }

    /// Once all have been added.
    RK_INLINE LightCandidate chosen(const LightsView& lights) const {
        const auto count = float(lights.candidates);
        LightCandidate kept = kept_;
        if (count > 1 && total_ > 0) kept.radiance *= divide(total_, sum(kept.radiance) * count);
        return kept;
    }

private:
    RandomPair random_;
    float u_keep_;
    float total_ = 0;
    LightCandidate kept_{};
};

template <Features F, class Scatterer>
RK_INLINE LightCandidate resample_lights(const SceneView& scene, Vec3 from, const Scatterer& bsdf,
                                         RandomPair random) {
    LightReservoir reservoir(scene.lights, random);
    RK_NO_UNROLL
    for (uint32_t drawn = 0; drawn < scene.lights.candidates; ++drawn) {
        const Facing facing{bsdf.normal(), bsdf.only_reflects()};
        reservoir.add(scene.lights, sample_light<F>(scene, from, reservoir.random(), facing), bsdf);
    }
    return reservoir.chosen(scene.lights);
}

/// From an `Interaction` and its `Bsdf`, or a `Collision` and its `PhaseFunction`. Returns whether
/// the shadow ray carries any light.
template <class Vertex, class Scatterer>
RK_INLINE Flag aim_at_light(const Vertex& here, const Scatterer& bsdf, Rgb throughput,
                            const LightCandidate& light, ShadowRay& shadow) {
    const Vec3 position = here.position();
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
