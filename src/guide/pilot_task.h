// The pilot's paths. They run in the `persistent` kernel like the image's, but teach the guide and
// leave the film alone.
//
// A ray's return is the light that is found from there to the next cell, the direct light at that
// cell's vertex, and what the cell expects of all that comes later. So light spreads by a bounce in
// each round, and no path need be long or remember its vertices.
#pragma once

#include "guide/census_kernel.h"
#include "guide/return_sums.h"
#include "schedule/persistent.h"
#include "schedule/whole_path.h"

namespace rekindle {

/// The return of one ray, so far.
struct alignas(16) Lesson {
    static constexpr uint32_t nowhere = 0xffffffffU;

    uint32_t sums = nowhere;  ///< a bin of a cell, or a tile
    float scale = 0;          ///< from the path's radiance to the ray's return
    float light = 0;
    float variance = 0;
};

struct Lessons {
    Lesson open;
    Lesson closing;  ///< it waits only for the shadow ray of the vertex at which `open` began
    uint32_t shadow_sums = Lesson::nowhere;  ///< of the cell that this shadow ray leaves
};

struct PilotTask {
    static constexpr const char* persistent_name = "guide (pilot)";
    /// A path ends at its first cell from this segment on, or a few segments later.
    static constexpr uint32_t depth = 5;
    /// Of the variance that a cell expects. Roulette and better tables take the rest away.
    static constexpr float kept_variance = 0.6F;

    SceneView scene;
    Estimator estimator;
    QueueView queue;
    CountersView counters;

    uint32_t width, height;
    uint32_t first_path;  ///< the number, among all the pilot's, of this launch's first
    Lessons* lessons;     ///< for each path of the launch
    ReturnSums* sums;     ///< for each tile, and then `sums_per_cell` for each cell
    const uint32_t* parents;
    CensusView census;
    float* census_light;  ///< of each path, but for the lights that the camera sees

    /// Paths go round the tiles, a few to each in turn.
    RK_INLINE Path start(uint64_t id) const {
        const uint32_t number = first_path + uint32_t(id);
        const GuideTiles& tiles = estimator.guide.tiles;
        const uint32_t tile = uint32_t(uint64_t{number / 4} * 1000003 % tiles.count);
        const uint32_t random = mix(number + estimator.seed);
        const auto within = [&](uint32_t index, uint32_t size, uint32_t bits) {
            const uint32_t first = index << tiles.shift;
            return uint16_t(first + (bits * min(size - first, 1U << tiles.shift) >> 16));
        };
        lessons[id] = {{tile, estimator.guide.inverse_brightness}, {}};
        return start_path(estimator,
                          {within(tile % tiles.across, width, random & 0xffff),
                           within(tile / tiles.across, height, random >> 16)},
                          number);
    }

    template <Features F>
    RK_INLINE Bounce shade(Hit hit, Path& path, ShadowRay& shadow) const {
        Lessons own = with_shadow_light(path);
        path.radiance = {};
        Steering steering;
        Bounce bounce = call_shade<F>(scene, estimator, hit, path, shadow, steering);
        // A lamp in view is no noise, and says nothing about the brightness beside it.
        if (path.depth > 1) {
            own.open.light += grey(path.radiance) * own.open.scale;
        } else if (!is_black(path.radiance) && !steering.guidable) {
            own.open = {};
        }
        path.radiance = {};

        if (census.entries != nullptr) {
            if (steering.guidable && path.depth <= census_depth) census.count(steering.point);
        } else if (steering.cell != no_cell && path.depth + 1 < estimator.max_depth) {
            own.closing = completed(own.open, steering);
            own.open = {};
            if (bounce.has_shadow) own.shadow_sums = first_bin(steering.cell) + guide_bins;
            bounce.goes_on = bounce.goes_on && path.depth < depth;
            if (bounce.goes_on) {
                own.open = {first_bin(steering.cell) + steering.pair.bin,
                            divide(estimator.guide.inverse_brightness, grey(path.throughput))};
            }
        }
        bounce.goes_on = bounce.goes_on && path.depth < depth + 4;
        lessons[path.sample - first_path] = own;
        return bounce;
    }

    RK_INLINE void finish(const Path& path) const {
        const Lesson last = with_shadow_light(path).open;
        if (census.entries != nullptr) {
            census_light[path.sample] = last.light;
        } else {
            record(last);
        }
    }

private:
    RK_INLINE static float grey(Rgb colour) { return sum(colour) * (1.0F / 3); }

    RK_INLINE uint32_t first_bin(uint32_t cell) const {
        return estimator.guide.tiles.count + cell * sums_per_cell;
    }

    /// Between two vertices, the path's radiance is that of the earlier one's shadow ray.
    RK_INLINE Lessons with_shadow_light(const Path& path) const {
        Lessons own = lessons[path.sample - first_path];
        const bool closes = own.closing.scale != 0;
        own.closing.light += grey(path.radiance) * own.closing.scale;
        record(own.closing);
        record({own.shadow_sums, 0, is_black(path.radiance) ? 0.0F : 1.0F});
        if (!closes) own.open.light += grey(path.radiance) * own.open.scale;
        return {own.open, {}};
    }

    /// Adds what the cell at the ray's end expects.
    RK_INLINE Lesson completed(Lesson lesson, const Steering& steering) const {
        const GuideView& guide = estimator.guide;
        const CellReturn later = load_record(&guide.cell(steering.cell, 0).returns);
        const float share =
            divide(grey(steering.throughput) * lesson.scale, guide.inverse_brightness);
        lesson.light += share * later.mean;
        lesson.variance =
            square(share) * max(square(later.root_mean_square) - square(later.mean), 0.0F);
        if (lesson.sums >= guide.tiles.count) lesson.variance *= kept_variance;
        if (lesson.sums == Lesson::nowhere) lesson.scale = 1;
        return lesson;
    }

    /// The cell around a ray's own learns from it too.
    RK_INLINE void record(const Lesson& lesson) const {
        if (lesson.sums == Lesson::nowhere) return;
        const ReturnSums found = ReturnSums::of(lesson.light, lesson.variance);
        sums[lesson.sums].add(found);
        if (lesson.sums < first_bin(0)) return;
        const uint32_t bin = lesson.sums - first_bin(0);
        const uint32_t parent = parents[bin / sums_per_cell];
        if (parent != no_cell) sums[first_bin(parent) + bin % sums_per_cell].add(found);
    }
};

/// Nobody counts the pilot's lanes, so a CPU follows its paths one by one.
template <Features F>
struct PilotThread {
    PilotTask task;
    PoolView::Field* unused;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (uint64_t id = 0; id < task.queue.end;) {
            id = task.queue.claim(warp, first_lanes(warp_size));
            for (const uint64_t end = min(id + warp_size, task.queue.end); id < end; ++id) {
                Path path = task.start(id);
                trace_whole_path<F>(task, path);
                task.finish(path);
            }
        }
    }
};

template <Features F>
struct PilotWarps : PersistentWarps<F, PilotTask> {
    using OnCpu = PilotThread<cpu_variant<F>>;
};

template <Features F>
using PilotKernel =
    PilotWarps<variant_for(compiled_for::pilot, (F & feature::all) | feature::guided)>;

}  // namespace rekindle
