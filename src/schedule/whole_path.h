// A path from its start to its end, on a CPU with no warp around it.
#pragma once

#include "transport/compiled_shade.h"

namespace rekindle {

/// Whether any of a shadow ray's light arrives, given what it found when asked for any hit.
template <Features F>
RK_INLINE bool light_arrives(const SceneView& scene, Hit blocker, ShadowRay& shadow) {
    for (Query query = Query::AnyHit;; query = Query::ClosestHit) {
        const ShadowFate fate = shadow_fate<F>(
            scene, blocker, query, [&] { return follow_shadow<F>(scene, blocker, shadow); });
        if (fate != ShadowFate::TracedAgain) return fate == ShadowFate::Lit;
        blocker = trace<F>(scene.bvh, shadow.ray, Query::ClosestHit);
    }
}

/// `Task` is the guide's pilot. The path is then ready for its `finish`.
template <Features F, class Task>
RK_INLINE void trace_whole_path(const Task& task, Path& path) {
    for (Bounce bounce{.goes_on = true}; bounce.goes_on;) {
        const Hit hit = trace<F>(task.scene.bvh, path.ray, Query::ClosestHit);
        ShadowRay shadow{};
        bounce = task.template shade<F>(cross_medium<F>(task.scene, task.estimator, hit, path),
                                        path, shadow);
        if (bounce.has_shadow &&
            light_arrives<F>(task.scene, trace<F>(task.scene.bvh, shadow.ray, Query::AnyHit),
                             shadow))
            path.radiance += shadow.radiance;
    }
}

}  // namespace rekindle
