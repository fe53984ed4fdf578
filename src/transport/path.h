// The stages of a light path, as pure functions. Every scheduler runs
//
//     start_path, then for each step: trace the ray, shade, trace the shadow ray, connect
//
// and decides only where and when. Roulette and the depth limit belong to the path.
#pragma once

#include "transport/camera.h"
#include "transport/contact.h"
#include "transport/direct_light.h"

namespace rekindle {

/// Beside the scene, all that an image depends on.
struct Estimator : PathOptions {
    Camera camera;
    uint32_t max_depth;       ///< in segments
    uint32_t roulette_depth;  ///< roulette is played after this segment and each later one
    bool hide_emitters;       ///< camera rays pass through lights, and see no sky
};

struct Path {
    Ray ray;
    Rgb throughput;
    float scatter_pdf;  ///< of the ray's direction; zero from a delta lobe, −1 from the camera
    Rgb radiance;
    float eta;  ///< the product of the relative indices of refraction crossed
    Pixel pixel;
    uint32_t sample;
    uint32_t depth;  ///< segments traced

    /// Whether it has passed nothing but holes in masks.
    RK_INLINE bool is_camera_ray() const { return scatter_pdf < 0; }
};

/// What shading leaves to be done.
struct Bounce {
    bool goes_on = false;     ///< the path has a new ray
    bool has_shadow = false;  ///< even if the path has ended
    bool cut_off = false;     ///< only the depth limit ended it
    float albedo = 0;         ///< the largest share of a colour that this bounce kept
};

RK_INLINE Path start_path(const Estimator& estimator, Pixel pixel, uint32_t sample) {
    const Sampler sampler(estimator.sampler, estimator.seed, pixel.key(), sample);
    return {estimator.camera.generate(pixel, sampler), splat(1), -1, splat(0), 1, pixel, sample, 0};
}

RK_INLINE void gather(Path& path, const Emission& emission, const LightsView& lights) {
    path.radiance += path.throughput * emission.radiance *
                     mis_weight(path.scatter_pdf, emission.pdf * float(lights.candidates));
}

/// Russian roulette. η² undoes the change of radiance at refractions, which is no loss of light.
RK_INLINE bool survives_roulette(Path& path, float random) {
    const float survival = min(max_component(path.throughput) * square(path.eta), 0.95F);
    if (!(random < survival)) return false;
    path.throughput *= reciprocal(survival);
    return true;
}

/// Ends a segment at `hit`: gathers the light there, aims a shadow ray, and picks the next ray.
template <Features F>
RK_INLINE Bounce shade(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                       ShadowRay& shadow) {
    const bool hiding = has_any(F, feature::layers) && estimator.hide_emitters && path.depth == 0;
    ++path.depth;
    if (!hit.found()) {
        const bool hidden = (estimator.hide_emitters | estimator.transparent) && path.is_camera_ray();
        if (has_any(F, feature::distant_and_point_lights) && scene.lights.has_sky && !hidden) {
            gather(path, sky_emission(scene.lights, path.ray.direction), scene.lights);
        }
        return {};
    }

    const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
    const Surface surface = load_record(scene.surfaces + primitive.surface);
    const auto [here, point] = examine<F>(scene, primitive, surface, path.ray, hit);
    if (surface.is(Surface::Emits)) {
        if (hiding) {  // the camera ray goes on behind the light
            path.depth = 0;
            path.ray = {here.off_surface(path.ray.direction), path.ray.direction, infinity};
            return {.goes_on = true};
        }
        gather(path, surface_emission<F>(scene, primitive, surface, point, path.ray, hit.t),
               scene.lights);
    }

    const Sampler sampler(estimator.sampler, estimator.seed, path.pixel.key(), path.sample);
    const Vec2 choices = sampler.draw(path.depth, Purpose::LobeAndRoulette).point();
    const Bsdf<F> bsdf(scene.materials, surface.material, point, -path.ray.direction, choices.x,
                       path.is_camera_ray());
    const bool at_limit = path.depth >= estimator.max_depth;

    Bounce bounce;
    if (!at_limit && bsdf.wants_light()) {
        const RandomPair random = sampler.draw(path.depth, Purpose::Light);
        bounce.has_shadow = aim_at_light(scene, here, bsdf, path.throughput, random, shadow);
    }

    const BsdfSample next = bsdf.sample(sampler.draw(path.depth, Purpose::Scatter).point());
    if (is_black(next.weight) || !is_finite(sum(next.direction + here.position))) return bounce;
    bounce.albedo = max_component(next.weight) * square(next.eta);
    path.ray = {here.off_surface(next.direction), next.direction, infinity};
    path.throughput *= next.weight;
    if (!(bsdf.passes_through() && path.is_camera_ray())) path.scatter_pdf = next.pdf;
    path.eta *= next.eta;

    const bool survives =
        path.depth < estimator.roulette_depth || survives_roulette(path, choices.y);
    bounce.goes_on = survives && !at_limit;
    bounce.cut_off = survives && at_limit;
    return bounce;
}

#ifndef __CUDACC__
/// The CPU's kernels call one copy of the largest variant, since each copy takes long to compile.
template <>
Bounce shade<feature::all>(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                           ShadowRay& shadow);
#endif

/// For a shadow ray that nothing blocked.
RK_INLINE void connect(Rgb& path_radiance, Rgb shadow_radiance) {
    path_radiance += shadow_radiance;
}

/// Dims a path's light to the limit and keeps its colour. That removes fireflies, and is a bias.
RK_INLINE Rgb clamped(Rgb radiance, float limit) {
    const float brightest = max_component(radiance);
    return brightest > limit ? min(splat(limit), radiance / brightest * limit) : radiance;
}

}  // namespace rekindle
