// What every scheduler's kernels are given: the paths to trace, and where their light goes.
#pragma once

#include "film/film_view.h"
#include "rekindle/path_options.h"
#include "schedule/tally.h"
#include "transport/compiled_shade.h"

namespace rekindle {

/// A pixel that stands in the list several times shares its samples among those places.
struct alignas(8) Turn {
    uint32_t first_sample;
    uint32_t stride;
};

struct PathName {
    Pixel pixel;
    uint32_t sample;
};

/// Paths have consecutive ids: pass × pixel count + the pixel's place in the list.
struct QueueView {
    uint64_t* next;  ///< the first id that nobody has claimed; it may run past `end`
    uint64_t end;
    const Pixel* pixels;
    const Turn* turns;  ///< for each place, or null if pass p gives each pixel its sample p
    uint32_t pixel_count;
    uint64_t reciprocal;  ///< ⌊(2^64 − 1) / pixel_count⌋
    SamplePart part;

    /// The heart of regeneration: one atomic add claims an id for each lane of a ballot. Lane l
    /// gets the result + lanes.count_before(l), if that is below `end`.
    template <class Warp>
    RK_INLINE uint64_t claim(Warp& warp, LaneMask lanes) const {
        return warp.once([&] { return atomic_add(next, uint64_t(lanes.count())); });
    }

    RK_INLINE PathName name_of(uint64_t id) const {
        auto pass = uint32_t(multiply_high(id, reciprocal));  // one too low at worst
        uint32_t place = uint32_t(id) - pass * pixel_count;
        if (place >= pixel_count) {
            place -= pixel_count;
            ++pass;
        }
        const Turn turn = turns != nullptr ? turns[place] : Turn{0, 1};
        return {pixels[place], part.sample(turn.first_sample + pass * turn.stride)};
    }
};

struct TraceTask {
    static constexpr const char* persistent_name = "persistent";

    SceneView scene;
    Estimator estimator;
    FilmView film;
    Pixel film_corner;
    QueueView queue;
    CountersView counters;

    RK_INLINE Path start(uint64_t id) const {
        const PathName name = queue.name_of(id);
        return start_path(estimator, name.pixel, name.sample);
    }

    template <Features F>
    RK_INLINE Bounce shade(Hit hit, Path& path, ShadowRay& shadow) const {
        return call_shade<F>(scene, estimator, hit, path, shadow);
    }

    /// Call it once for each path, after its last shadow ray.
    template <Access access = Access::Shared>
    RK_INLINE void finish(const Path& path) const {
        film.add<access>(on_film(path.pixel), path.sample, clamped(path.radiance, estimator.clamp));
    }

    RK_INLINE uint32_t on_film(Pixel pixel) const {
        return (pixel.y - film_corner.y) * film.tiles.width + (pixel.x - film_corner.x);
    }
};

}  // namespace rekindle
