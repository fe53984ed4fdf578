#pragma once

#include "device/warp.h"
#include "transport/compiled_shade.h"

namespace rekindle {

struct SurveyedPath {
    uint32_t segments;
    uint32_t bounces;  ///< segments that ended on a surface or in a medium
    float albedo_sum;
};

/// Follows one path in each thread, for its length and the albedos on its way. It casts no shadow
/// rays and leaves the film alone.
struct SurveyKernel {
    static constexpr const char* name = "survey";

    SceneView scene;
    Estimator estimator;
    uint32_t width, height;
    uint32_t count;
    SurveyedPath* results;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = warp.thread(lane);
            if (index >= count) continue;
            const Pixel pixel{uint16_t(mix(2 * index) % width),
                              uint16_t(mix(2 * index + 1) % height)};
            Path path = start_path(estimator, pixel, index);
            SurveyedPath result{};
            for (Bounce bounce{.goes_on = true}; bounce.goes_on;) {
                const Hit hit = cross_medium<feature::all>(
                    scene, estimator, trace<feature::all>(scene.bvh, path.ray, Query::ClosestHit),
                    path);
                ShadowRay ignored{};
                bounce = call_shade<feature::all>(scene, estimator, hit, path, ignored);
                result = {path.depth, result.bounces + (hit.found() ? 1 : 0),
                          result.albedo_sum + bounce.albedo};
            }
            results[index] = result;
        }
    }
};

}  // namespace rekindle
