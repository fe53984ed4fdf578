// A walk follows one path, without its shadow rays, and adds what it finds to the pixel's sums.
#pragma once

#include "device/warp.h"
#include "replay/replay.h"
#include "transport/compiled_shade.h"

namespace rekindle {

/// A thread for each pixel.
template <class Walk>
struct ReplayKernel {
    static constexpr const char* name = Walk::name;
    /// Walks that scatter ask for 4, a single block, which leaves their registers unlimited.
    static constexpr int warps_per_processor = Walk::warps_per_processor;

    FilmSamples source;
    typename Walk::Sums* all_sums;
    uint32_t first_pixel;
    uint32_t stop;  ///< no pixel goes past this many samples

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = first_pixel + warp.thread(lane);
            if (index >= source.film.pixels) continue;
            const uint32_t end = min(source.film.samples(index), stop);
            if (all_sums[index].samples >= end) continue;
            const Pixel pixel{uint16_t(source.film_corner.x + index % source.film.tiles.width),
                              uint16_t(source.film_corner.y + index / source.film.tiles.width)};
            typename Walk::Sums sums = all_sums[index];
            for (; sums.samples < end; ++sums.samples) {
                Walk::add(source,
                          start_path(source.estimator, pixel, source.part.sample(sums.samples)),
                          sums);
            }
            all_sums[index] = sums;
        }
    }
};

namespace detail {

/// It may be a collision in a medium.
RK_INLINE Hit closest_hit(const FilmSamples& source, Path& path) {
    const Hit hit = trace<feature::all>(source.scene.bvh, path.ray, Query::ClosestHit);
    return cross_medium<feature::all>(source.scene, source.estimator, hit, path);
}

RK_INLINE Estimator endless(Estimator estimator) {
    estimator.roulette_depth = no_limit;
    estimator.max_depth = no_limit;
    estimator.guide = {};
    return estimator;
}

/// Returns whether the path goes on. One that passed a hidden light or a hole is still at depth 0.
template <Features F = feature::all>
RK_INLINE bool advance(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path) {
    ShadowRay ignored{};
    return call_shade<F>(scene, estimator, hit, path, ignored).goes_on;
}

/// How the end of a path's ray looks, to the layer of its material that `shade` will pick.
struct Appearance {
    Vec3 normal;
    Rgb albedo;
    uint32_t kind;

    RK_INLINE Appearance(const FilmSamples& source, const Path& path, Hit hit) {
        const SceneView& scene = source.scene;
        if (is_collision<feature::all>(hit)) {  // it counts as a matte speck that faces the ray
            normal = -path.ray.direction;
            albedo = scene.medium(path.medium)
                         .albedo_at(fma(path.ray.direction, hit.t, path.ray.origin));
            kind = kind_of<Diffuse>;
            return;
        }
        const Interaction here = interact<feature::all>(scene, path.ray, hit);
        const Sampler sampler = sampler_for(source.estimator, path.pixel, path.sample);
        const VertexChoices choices =
            draw_choices<feature::all>(sampler, path.depth + 1, here, path, hit);
        const Leaf<feature::all> leaf = pick_leaf<feature::all>(scene, here, path, choices);
        normal = leaf.frame.true_normal();
        kind = leaf.head.kind();
        albedo = is_kind<Conductor>(kind)
                     ? Conductor::albedo(scene.materials.textures, leaf, here.point)
                     : leaf.colour;
    }
};

}  // namespace detail

/// Finds the first surface for the layers, and goes on through mirrors and glass for the cues.
struct SurfaceWalk {
    using Sums = SurfaceSums;
    static constexpr const char* name = "replay (surfaces)";
    static constexpr int warps_per_processor = 4;
    static constexpr uint32_t max_samples = max_replayed_samples;
    static constexpr uint32_t max_cue_depth = 12;

    RK_INLINE static void add(const FilmSamples& source, Path path, Sums& sums) {
        const Estimator estimator = detail::endless(source.estimator);
        const Camera& camera = estimator.camera;
        float distance = camera.near_clip / dot(path.ray.direction, camera.axes.z);
        Rgb emission{};
        bool first = true;
        for (bool goes_on = true; goes_on;) {
            const Hit hit = detail::closest_hit(source, path);
            const Path before = path;
            goes_on = detail::advance(source.scene, estimator, hit, path);
            if (first) emission = clamped(path.radiance, estimator.clamp);
            const Rgb tint = before.throughput * square(before.eta);
            if (!hit.found()) {
                if (!first) sums.cues.albedo += tint;  // a mirrored sky counts as a white wall
                break;
            }
            const detail::Appearance seen(source, before, hit);
            distance += hit.t;
            if (path.depth == 0 && path.is_camera_ray()) continue;
            if (is_kind<PassThrough>(seen.kind)) continue;
            goes_on = goes_on && path.depth < source.estimator.max_depth;
            if (first) {
                sums.albedo += seen.albedo;
                sums.normal += seen.normal;
                sums.depth += distance * source.world_units;
                ++sums.hits;
                first = false;
            }
            // A plastic's coat is a mirror too, but its base is what the pixel mostly shows.
            goes_on = goes_on && path.scatter_pdf == 0 && !is_kind<Plastic>(seen.kind) &&
                      path.depth < max_cue_depth;
            if (goes_on) continue;
            sums.cues.albedo += seen.albedo * tint;
            sums.cues.normal += seen.normal;
        }
        if (is_summable(sum(emission))) sums.cues.emission += emission;
    }
};

/// F is `feature::all`, guided or not.
template <Features F>
struct LengthWalk {
    using Sums = CountSum;
    static constexpr const char* name = "replay (lengths)";
    static constexpr int warps_per_processor = 4;
    static constexpr uint32_t max_samples = max_replayed_samples;

    RK_INLINE static void add(const FilmSamples& source, Path path, Sums& sums) {
        for (bool goes_on = true; goes_on;) {
            const Hit hit = detail::closest_hit(source, path);
            goes_on = detail::advance<F>(source.scene, source.estimator, hit, path);
        }
        sums.total += path.depth;
    }
};

using PlainLengthWalk = LengthWalk<feature::all>;
using GuidedLengthWalk = LengthWalk<feature::all | feature::guided>;

/// Asks only whether anything stops the camera's ray, so it samples no light and no material.
struct CoverageWalk {
    using Sums = CountSum;
    static constexpr const char* name = "replay (coverage)";
    static constexpr int warps_per_processor = 16;
    static constexpr uint32_t max_samples = max_sum_terms;

    RK_INLINE static void add(const FilmSamples& source, Path path, Sums& sums) {
        ShadowRay ignored{};
        Steering unread;
        for (Bounce bounce{.goes_on = true}; bounce.goes_on;) {
            const Hit hit = detail::closest_hit(source, path);
            if (!hit.found()) return;
            bounce = shade<feature::all, Scattering::Off>(source.scene, source.estimator, hit, path,
                                                          ignored, unread);
        }
        ++sums.total;
    }
};

}  // namespace rekindle
