// Regeneration on a CPU's thread. It holds many paths, takes them all through one stage after the
// other, and starts new ones in the places of those that end.
#pragma once

#include "schedule/ray_stream.h"
#include "schedule/tally.h"
#include "transport/compiled_shade.h"

namespace rekindle {

/// `Task` is a `TraceTask`, or the guide's pilot.
template <Features F, class Task>
class PathStream {
public:
    explicit PathStream(const Task& task) : task_(task) {}

    bool has_room() const { return going_.count() < SlotSet::capacity; }
    bool empty() const { return !going_.any(); }

    void start(uint64_t id) {
        const int slot = std::countr_one(going_.bits);
        paths_[slot] = task_.start(id);
        going_.add_if(true, slot);
    }

    /// Takes every path one segment further, and calls `finish(path)` for those that are over.
    template <class Finish>
    void step(Tally& tally, Finish finish) {
        const SceneView& scene = task_.scene;
        const SlotSet all = going_;
        for (const int slot : all) rays_.begin(slot, paths_[slot].ray, Query::ClosestHit);
        rays_.trace(scene.bvh, all);

        draw_pairs();
        SlotSet going, shadowed;
        for (const int slot : all) {
            Path& path = paths_[slot];
            const Hit met = cross_medium<F>(scene, task_.estimator, rays_.hit(slot), path);
            shadows_[slot] = {};
            if (task_.estimator.sampler == SamplerKind::Sobol) path.drawn = &pairs_[slot];
            const Bounce bounce = task_.template shade<F>(met, path, shadows_[slot]);
            going.add_if(bounce.goes_on, slot);
            shadowed.add_if(bounce.has_shadow, slot);
            tally.cut_off += uint32_t(bounce.cut_off);
        }
        tally.closest_rays += all.count();
        tally.shadow_rays += shadowed.count();

        for (const int slot : connect(shadowed)) paths_[slot].radiance += shadows_[slot].radiance;
        for (const int slot : SlotSet{all.bits ^ going.bits}) finish(paths_[slot]);
        going_ = going;
    }

private:
    /// The compiler turns the second loop into vector code. It draws for empty slots too.
    [[gnu::noinline]] void draw_pairs() {
        if (task_.estimator.sampler != SamplerKind::Sobol) return;
        PerSlot<uint32_t> pixels, samples, depths;
        for (int slot = 0; slot < SlotSet::capacity; ++slot) {
            pixels[slot] = paths_[slot].pixel.key();
            samples[slot] = paths_[slot].sample;
            depths[slot] = paths_[slot].depth + 1;
        }
        const uint32_t seed = task_.estimator.seed;
        for (int purpose = 0; purpose < VertexPairs::count; ++purpose) {
            PerSlot<RandomPair> drawn;
            for (int slot = 0; slot < SlotSet::capacity; ++slot) {
                const Sampler sampler(SamplerKind::Sobol, seed, pixels[slot], samples[slot]);
                drawn[slot] = sampler.draw(depths[slot], Purpose(purpose));
            }
            for (int slot = 0; slot < SlotSet::capacity; ++slot)
                pairs_[slot].by_purpose[purpose] = drawn[slot];
        }
    }

    /// Traces shadow rays, and returns those whose light arrives.
    SlotSet connect(SlotSet pending) {
        const SceneView& scene = task_.scene;
        SlotSet lit;
        for (Query query = Query::AnyHit; pending.any(); query = Query::ClosestHit) {
            for (const int slot : pending) rays_.begin(slot, shadows_[slot].ray, query);
            rays_.trace(scene.bvh, pending);
            for (const int slot : std::exchange(pending, {})) {
                const Hit blocker = rays_.hit(slot);
                const ShadowFate fate = shadow_fate<F>(scene, blocker, query, [&] {
                    return follow_shadow<F>(scene, blocker, shadows_[slot]);
                });
                lit.add_if(fate == ShadowFate::Lit, slot);
                pending.add_if(fate == ShadowFate::TracedAgain, slot);
            }
        }
        return lit;
    }

    const Task& task_;
    PerSlot<Path> paths_{};
    PerSlot<VertexPairs> pairs_;
    PerSlot<ShadowRay> shadows_;
    SlotSet going_;
    RayStream<F & feature::any_traversal> rays_;
};

}  // namespace rekindle
