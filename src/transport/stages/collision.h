// Collision: a segment has ended within a medium, which scatters the path as a surface would.
#pragma once

#include "transport/stages/crossing.h"
#include "transport/stages/direct_light.h"
#include "transport/stages/roulette.h"

namespace rekindle {

/// The counterpart of `Interaction`.
struct Collision {
    Vec3 point;

    RK_INLINE Vec3 position() const { return point; }
    RK_INLINE Vec3 origin_towards(const PhaseFunction& /*phase*/, Vec3 /*direction*/) const {
        return point;
    }
};

/// A path may need thousands of bounces to leave a white cloud. A fixed cap would raise its weight
/// exponentially, and the variance would be infinite. This one starts late and raises it only as a
/// power, and still ends every path. Where nothing bounds the medium, there is no way out to wait
/// for.
RK_INLINE float most_survival_in_medium(uint32_t depth, bool bounded) {
    constexpr uint32_t longest_free_path = 4096;
    if (!bounded) return most_survival;
    return depth < longest_free_path ? 1 : 1 - divide(4, float(depth));
}

/// The guide has no cells in a medium. Its paths may be faint because they head for the light, so
/// they end no faster than the albedo makes them fainter.
template <Features F>
RK_INLINE bool survives_collision(const Estimator& estimator, bool bounded, float albedo,
                                  Path& path, float random) {
    constexpr bool guided = has_any(F, feature::guided);
    if (path.depth < (guided ? estimator.guide.roulette_depth : estimator.roulette_depth))
        return true;
    const float weight = max_component(path.throughput) * square(path.eta);
    const float survival = guided ? max(4 * weight, albedo) : weight;
    return play_roulette(min(survival, most_survival_in_medium(path.depth, bounded)), random,
                         path.throughput);
}

/// For a hit that `is_collision`.
template <Features F>
RK_CALL_ON_CPU Bounce scatter_in_medium(const SceneView& scene, const Estimator& estimator, Hit hit,
                                        Path& path, ShadowRay& shadow) {
    const MediumRecord& medium = scene.medium(path.medium);
    const Collision here{fma(path.ray.direction, hit.t, path.ray.origin)};
    const Rgb albedo = medium.albedo_at(here.point);
    const PhaseFunction phase(medium.anisotropy, path.ray.direction);
    const Sampler sampler = sampler_for(estimator, path.pixel, path.sample);
    const BsdfSample next = phase.sample(sampler.draw(path.depth, Purpose::Scatter).point());
    path.ray = {here.point, next.direction, infinity};
    path.throughput *= albedo;
    path.scatter_pdf = next.pdf;
    path.passed = 0;
    if (is_black(path.throughput)) return {};

    const bool at_limit = path.depth >= estimator.max_depth;
    Bounce bounce{.albedo = max_component(albedo)};
    if (!at_limit) {
        const LightCandidate light =
            resample_lights<F>(scene, here.point, phase, sampler.draw(path.depth, Purpose::Light));
        bounce.has_shadow = aim_at_light(here, phase, path.throughput, light, shadow);
    }
    shadow.medium = path.medium;
    const bool survives =
        survives_collision<F>(estimator, hit.primitive == bounded_collision, bounce.albedo, path,
                              sampler.draw(path.depth, Purpose::LobeAndRoulette).point().y);
    bounce.goes_on = survives && !at_limit;
    bounce.cut_off = survives && at_limit;
    return bounce;
}

}  // namespace rekindle
