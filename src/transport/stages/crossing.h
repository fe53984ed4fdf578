// Crossing a medium: between tracing a ray and using its hit. `persistent` takes the steps of a
// `Tracking` itself, and all others call `cross_medium`.
#pragma once

#include "transport/stages/shadow.h"
#include "transport/tracking.h"

namespace rekindle {

/// In a `Hit`, these stand for a collision in the path's medium: on a ray that would have met a
/// surface, and on one that would not.
inline constexpr uint32_t bounded_collision = no_primitive - 1;
inline constexpr uint32_t unbounded_collision = no_primitive - 2;

template <Features F>
RK_INLINE bool is_collision(Hit hit) {
    return has_any(F, feature::media) &&
           (hit.primitive == bounded_collision || hit.primitive == unbounded_collision);
}

RK_INLINE Tracking::Saved first_step(const Estimator& estimator, const Path& path) {
    const Sampler sampler = sampler_for(estimator, path.pixel, path.sample).branch(path.stretches);
    return Tracking::beginning(sampler.draw(path.depth + 1, Purpose::Distance));
}

/// A shadow ray has no sampler, but its last bits are random.
RK_INLINE Tracking::Saved first_step(const ShadowRay& shadow) {
    const auto hash = [](uint32_t seed, Vec3 v) {
        return mix(mix(mix(seed + float_bits(v.x)) + float_bits(v.y)) + float_bits(v.z));
    };
    const uint32_t random = hash(hash(1, shadow.ray.origin), shadow.ray.direction);
    return Tracking::beginning({random, mix(random)});
}

/// A medium that only absorbs needs no collisions, unless they are to give the image its alpha.
RK_INLINE Tracking::Goal goal_of(const SceneView& scene, const Estimator& estimator,
                                 const Path& path) {
    const bool collides = !is_black(scene.medium(path.medium).albedo) ||
                          (estimator.transparent && path.is_camera_ray());
    return collides ? Tracking::Goal::Collision : Tracking::Goal::Transmittance;
}

/// What a path's ray has met, once its tracking towards `hit` has finished.
RK_INLINE Hit met_first(const Tracking& tracking, Hit hit) {
    if (!tracking.collided()) return hit;
    return {tracking.distance(), hit.found() ? bounded_collision : unbounded_collision};
}

/// Takes a path towards its hit. Returns that, or else a collision before it.
template <Features F>
RK_INLINE Hit cross_medium(const SceneView& scene, const Estimator& estimator, Hit hit,
                           Path& path) {
    if (!uses_media<F>(scene) || path.medium == vacuum) return hit;
    Tracking tracking(scene.medium(path.medium), {path.ray.origin, path.ray.direction, hit.t},
                      path.throughput, goal_of(scene, estimator, path),
                      first_step(estimator, path));
    while (!tracking.finished()) tracking.step();
    path.throughput = tracking.weight();
    return met_first(tracking, hit);
}

/// Takes a shadow ray as far as `distance`. Returns whether any light is left.
template <Features F>
RK_INLINE bool cross_medium(const SceneView& scene, float distance, ShadowRay& shadow) {
    if (!uses_media<F>(scene) || shadow.medium == vacuum) return true;
    Tracking tracking(scene.medium(shadow.medium),
                      {shadow.ray.origin, shadow.ray.direction, distance}, shadow.radiance,
                      Tracking::Goal::Transmittance, first_step(shadow));
    while (!tracking.finished()) tracking.step();
    shadow.radiance = tracking.weight();
    return !is_black(shadow.radiance);
}

}  // namespace rekindle
