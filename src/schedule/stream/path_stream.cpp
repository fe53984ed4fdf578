#include "schedule/stream/path_stream.h"

#include "schedule/stream/shade_stream.h"
#include "schedule/stream/trace_stream.h"
#include "schedule/whole_path.h"

namespace rekindle {
namespace {

/// Gives new paths their rays, from a camera with a pinhole.
RK_VECTOR_STAGE void start_eight(Estimator estimator, SlotBatch batch) {
    estimator.camera.projection = Projection::Perspective;
    estimator.camera.aperture_radius = 0;
    uint32_t keys[vector_lanes], samples[vector_lanes];
    for (int lane = 0; lane < vector_lanes; ++lane) {
        keys[lane] = batch[lane].path.pixel.key();
        samples[lane] = batch[lane].path.sample;
    }
    Eight<Ray> rays;
    each_lane([&](int lane) {
        Pixel pixel{uint16_t(keys[lane]), uint16_t(keys[lane] >> 16)};
        rays.set(lane, start_path(estimator, pixel, samples[lane]).ray);
    });
    rays.copy_to([&](int lane) -> auto& { return batch[lane].path.ray; });
}

}  // namespace

PathStream::PathStream(const TraceTask& task, Features features, uint32_t thread)
    : task_(task), features_(features), thread_(thread) {
    for (Slot& slot : slots_) free_.add(slot);
}

void PathStream::add(uint64_t id) {
    while (free_.empty()) step();
    const Estimator& estimator = task_.estimator;
    const bool pinhole = estimator.camera.projection == Projection::Perspective &&
                         !(estimator.camera.aperture_radius > 0);
    const PathName name = task_.queue.name_of(id);
    Slot& slot = free_.take();
    slot.path = pinhole ? new_path(estimator, {}, name.pixel, name.sample)
                        : start_path(estimator, name.pixel, name.sample);
    constexpr int usual_limb = 1;  // that of values from 2^-9 to 2^8
    __builtin_prefetch(task_.film.limb(name.sample % 2, usual_limb, task_.on_film(name.pixel)), 1,
                       2);
    live_.add(slot);
    rayless_.add(slot, pinhole);
}

void PathStream::drain() {
    draining_ = true;
    while (free_.size() < stream_slots) step();
}

void PathStream::step() {
    rayless_.in_batches([&](SlotBatch batch) { start_eight(task_.estimator, batch); });
    rayless_.clear();
    trace_stream(task_.scene, Query::ClosestHit, live_);
    shade_stream(task_.scene, task_.estimator, features_, live_);

    SlotList shadows, ended;
    uint32_t cut_off = 0;
    for (Slot* slot : live_) {
        shadows.add(*slot, slot->bounce.has_shadow);
        ended.add(*slot, !slot->bounce.goes_on);
        cut_off += slot->bounce.cut_off;
    }
    count(live_.size(), shadows.size(), cut_off);
    connect(shadows);
    for (Slot* slot : ended) {
        if (task_.queue.turns == nullptr) {
            task_.finish<Access::Alone>(slot->path);
        } else {
            task_.finish<Access::Shared>(slot->path);
        }
        free_.add(*slot);
    }
    live_.keep([](const Slot& slot) { return slot.bounce.goes_on; });
}

/// A thread counts as a warp of one lane, which never idles.
void PathStream::count(uint64_t closest_rays, uint64_t shadow_rays, uint64_t cut_off) const {
    CounterShard& shard = task_.counters.shards[thread_ % counter_shards];
    LaneCounts& lanes = draining_ ? shard.drain : shard.steady;
    for (uint64_t* total :
         {&lanes.launched, &lanes.in_busy_warps, &lanes.active, &shard.closest_rays})
        atomic_add(total, closest_rays);
    atomic_add(&shard.shadow_rays, shadow_rays);
    atomic_add(&shard.cut_off, cut_off);
}

void PathStream::connect(SlotList& shadows) const {
    const SceneView& scene = task_.scene;
    trace_stream(scene, Query::AnyHit, shadows);
    const bool follows = has_any(features_, feature::clear_surfaces | feature::media);
    SlotList lit;
    for (Slot* slot : shadows)
        lit.add(*slot, follows ? light_arrives<feature::all>(scene, slot->hit, slot->shadow)
                               : !slot->hit.found());
    for (Slot* slot : lit) slot->path.radiance += slot->shadow.radiance;
}

}  // namespace rekindle
