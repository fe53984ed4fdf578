// What every scheduler's kernels are given: the paths to trace, and where their light goes.
#pragma once

#include "film/film_view.h"
#include "schedule/tally.h"
#include "transport/path.h"

namespace rekindle {

/// Paths have consecutive ids: sample × pixel count + the pixel's place in the list.
struct QueueView {
    uint64_t* next;  ///< the first id that nobody has claimed; it may run past `end`
    uint64_t end;
    const Pixel* pixels;
    uint32_t pixel_count;
    uint64_t reciprocal;  ///< ⌊(2^64 − 1) / pixel_count⌋

    /// The heart of regeneration: one atomic add claims an id for each lane of a ballot. Lane l
    /// gets the result + lanes.count_before(l), if that is below `end`.
    template <class Warp>
    RK_INLINE uint64_t claim(Warp& warp, LaneMask lanes) const {
        return warp.once([&] { return atomic_add(next, uint64_t(lanes.count())); });
    }
};

struct Job {
    SceneView scene;
    Estimator estimator;
    FilmView film;
    Pixel film_corner;
    uint32_t film_width;
    QueueView queue;
    CountersView counters;

    RK_INLINE Path start(uint64_t id) const {
        auto sample = uint32_t(multiply_high(id, queue.reciprocal));  // one too low at worst
        uint32_t place = uint32_t(id) - sample * queue.pixel_count;
        if (place >= queue.pixel_count) {
            place -= queue.pixel_count;
            ++sample;
        }
        return start_path(estimator, queue.pixels[place], sample);
    }

    /// Call it once for each path, after its last shadow ray.
    RK_INLINE void finish(Pixel pixel, Rgb radiance) const {
        film.add((pixel.y - film_corner.y) * film_width + (pixel.x - film_corner.x), radiance);
    }
};

}  // namespace rekindle
