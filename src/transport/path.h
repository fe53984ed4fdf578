// A light path, as pure functions. Every scheduler runs
//
//     start_path, then for each step: trace the ray, shade, trace the shadow ray, add its light
//
// and decides only where and when. In a medium, each ray is also tracked once it has been traced.
// Roulette and the depth limit belong to the path. Each stage of `shade` has a file in stages/.
#pragma once

#include "transport/path_state.h"
#include "transport/stages/collision.h"
#include "transport/stages/direct_light.h"
#include "transport/stages/emission.h"
#include "transport/stages/interaction.h"
#include "transport/stages/learned_roulette.h"
#include "transport/stages/scattering.h"
#include "transport/stages/shadow.h"

namespace rekindle {

RK_INLINE Path new_path(const Estimator& estimator, Ray ray, Pixel pixel, uint32_t sample) {
    return {ray, splat(1), -1, splat(0), 1, pixel, sample, 0, 0, estimator.camera_medium};
}

RK_INLINE Path start_path(const Estimator& estimator, Pixel pixel, uint32_t sample) {
    Ray ray = estimator.camera.generate(pixel, sampler_for(estimator, pixel, sample));
    return new_path(estimator, ray, pixel, sample);
}

/// Where a segment has met a leaf that scatters it.
struct SegmentEnd {
    const Interaction& here;
    const Sampler& sampler;
    float reach;  ///< the segment's length
    float u_roulette;

    template <Features F>
    RK_INLINE LightCandidate find_light(const SceneView& scene, const Bsdf<F>& bsdf,
                                        uint32_t depth) const {
        return resample_lights<F>(scene, here.position(), bsdf,
                                  sampler.draw(depth, Purpose::Light));
    }
};

/// The second half of `shade`: aims a shadow ray, and picks the next ray.
template <Features F, std::derived_from<SegmentEnd> End>
RK_INLINE Bounce bounce_off(const SceneView& scene, const Estimator& estimator, const End& end,
                            Leaf<F> leaf, Path& path, ShadowRay& shadow, Steering& steering) {
    constexpr bool guided = has_any(F, feature::guided);
    const Interaction& here = end.here;
    const Sampler& sampler = end.sampler;
    if constexpr (guided) align_with_tables(leaf, -path.ray.direction);
    Bsdf<F> bsdf(scene.materials, leaf, here.point);
    const bool at_limit = path.depth >= estimator.max_depth;

    Bounce bounce;
    if (!at_limit && bsdf.wants_light()) {
        const LightCandidate light = end.find_light(scene, bsdf, path.depth);
        bounce.has_shadow = aim_at_light(here, bsdf, path.throughput, light, shadow);
    }

    const Vec2 u = sampler.draw(path.depth, Purpose::Scatter).point();
    if constexpr (guided) {
        steering = steer(estimator.guide, here, bsdf, path, u);
        if (bounce.has_shadow && steering.weighs_lights) {
            weigh_against_table(estimator.guide, steering, bsdf, path, shadow);
        }
        bounce.has_shadow =
            bounce.has_shadow &&
            shadow_survives(estimator.guide, steering, path, shadow, below_one - end.u_roulette);
    }
    BsdfSample next = bsdf.sample(guided ? steering.pair.u : u);
    if (!leads_on(here, next)) return bounce;
    bounce.albedo = albedo_of(next);
    if (bsdf.passes_pane(next)) {
        go_through_pane(here, end.reach, next, path);
        bounce.goes_on = true;
        return bounce;
    }
    scatter(here, bsdf, next, path);
    if constexpr (guided) {
        steering.throughput = path.throughput;
        path.throughput = path.throughput / steering.pair.density;
        if (steering.weighs_lights) path.scatter_pdf *= steering.pair.density;
    }

    const Flag survives = guided ? survives_learned_roulette(estimator.guide, steering,
                                                             bounce.albedo, path, end.u_roulette)
                                 : survives_roulette(estimator, path, end.u_roulette);
    bounce.goes_on = at_limit ? 0 : survives;
    bounce.cut_off = at_limit ? survives : 0;
    return bounce;
}

/// With `Off`, a path ends where it would scatter, and goes on only through holes and hidden
/// lights.
enum class Scattering : uint8_t { On, Off };

/// The first half, for a segment that has met a surface: gathers its light, and finds its leaf.
template <Features F, Scattering S = Scattering::On>
RK_INLINE Bounce meet_surface(const SceneView& scene, const Estimator& estimator, Hit hit,
                              const Interaction& here, Path& path, ShadowRay& shadow,
                              Steering& steering) {
    if (here.emits()) {
        if (hides_lights<F>(estimator, path)) {
            pass_hidden_light(here, path);
            return {.goes_on = true};
        }
        gather_surface<F>(scene, here, path);
    }

    const Sampler sampler = sampler_for(estimator, path.pixel, path.sample);
    const VertexChoices choices = draw_choices<F>(sampler, path.depth, here, path, hit);
    const Leaf<F> leaf = pick_leaf<F>(scene, here, path, choices);
    if (has_any(F, feature::pbr) && is_kind<Unlit>(leaf.head.kind())) {
        path.radiance += path.throughput * leaf.colour;
        return {};
    }
    const float reach = path.passed + here.distance;  // of the segment so far
    path.passed = 0;
    if (has_any(F, feature::layers) && is_kind<PassThrough>(leaf.head.kind())) {
        go_straight_on(here, reach, path);
        return {.goes_on = true, .albedo = 1};
    }
    if constexpr (S == Scattering::Off) return {};
    absorb(scene, leaf, reach, path);

    // A GPU has too few registers for glTF's lobes and Mitsuba's together, so each gets its own
    // code.
    const SegmentEnd end{here, sampler, reach, choices.roulette};
    constexpr Features gltf =
        F & ~(feature::glossy | feature::beckmann | feature::principled | feature::rare_materials);
    constexpr Features mitsuba = F & ~(feature::pbr | feature::pbr_layers);
    if constexpr (has_any(F, feature::pbr)) {
        if (has_any(scene.features, feature::pbr) && is_kind<Pbr, Diffuse>(leaf.head.kind())) {
            return bounce_off(scene, estimator, end, leaf.template with<gltf>(), path, shadow,
                              steering);
        }
    }
    return bounce_off(scene, estimator, end, leaf.template with<mitsuba>(), path, shadow, steering);
}

/// Ends a segment at `hit`: gathers the light there, aims a shadow ray, and picks the next ray.
/// Kernels that scatter reach it through `call_shade`. Only the guide's pilot reads `steering`.
template <Features F, Scattering S = Scattering::On>
RK_INLINE Bounce shade(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                       ShadowRay& shadow, Steering& steering) {
    ++path.depth;
    if (!hit.found()) {
        gather_sky<F>(scene, estimator, path);
        return {};
    }
    if (uses_media<F>(scene)) {
        ++path.stretches;
        if (is_collision<F>(hit)) {
            if constexpr (S == Scattering::Off) return {};
            return scatter_in_medium<F>(scene, estimator, hit, path, shadow);
        }
        if (sum(path.throughput) < 1e-30F) return {};
    }

    const Interaction here = interact<F>(scene, path.ray, hit);
    const Bounce bounce = meet_surface<F, S>(scene, estimator, hit, here, path, shadow, steering);
    if (uses_media<F>(scene)) {
        if (bounce.has_shadow)
            shadow.medium = here.medium_towards(shadow.ray.direction, path.medium);
        path.medium = here.medium_towards(path.ray.direction, path.medium);
    }
    return bounce;
}

/// Dims a path's light to the limit and keeps its colour. That removes fireflies, and is a bias.
RK_INLINE Rgb clamped(Rgb radiance, float limit) {
    const float brightest = max_component(radiance);
    return brightest > limit ? min(splat(limit), radiance / brightest * limit) : radiance;
}

}  // namespace rekindle
