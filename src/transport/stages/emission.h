// Emission: the light that a path's own ray finds, on a surface or in the sky.
#pragma once

#include "transport/light.h"
#include "transport/stages/interaction.h"

namespace rekindle {

/// Adds the light, weighted against the chance that the last vertex's shadow ray found it too.
RK_INLINE void gather(Path& path, const Emission& emission, const LightsView& lights) {
    path.radiance += path.throughput * emission.radiance *
                     mis_weight(path.scatter_pdf, emission.pdf * float(lights.candidates));
}

/// For a ray that left the scene.
template <Features F>
RK_INLINE void gather_sky(const SceneView& scene, const Estimator& estimator, Path& path) {
    const bool hidden = (estimator.hide_emitters | estimator.transparent) && path.is_camera_ray();
    if (has_any(F, feature::distant_and_point_lights) && scene.lights.has_sky && !hidden) {
        gather(path, sky_emission(scene.lights, path.ray.direction), scene.lights);
    }
}

/// For a ray that hit a surface that emits.
template <Features F>
RK_INLINE void gather_surface(const SceneView& scene, const Interaction& here, Path& path) {
    // The shadow ray started where the segment did.
    Ray ray = path.ray;
    float distance = here.distance;
    if (has_any(F, feature::layers) && path.passed > 0) {
        ray.origin = fma(ray.direction, -path.passed, ray.origin);
        distance += path.passed;
    }
    gather(path,
           surface_emission<F>(scene, here.primitive, here.surface, here.point, ray, distance),
           scene.lights);
}

/// Whether the segment that has just ended goes through lights. Only the first one can.
template <Features F>
RK_INLINE bool hides_lights(const Estimator& estimator, const Path& path) {
    return has_any(F, feature::layers) && estimator.hide_emitters && path.depth == 1 &&
           path.passed == 0;
}

/// Starts the first segment again, behind a hidden light.
RK_INLINE void pass_hidden_light(const Interaction& here, Path& path) {
    path.depth = 0;
    path.ray = here.ray_towards(path.ray.direction);
}

}  // namespace rekindle
