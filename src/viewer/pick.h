#pragma once

#include "device/warp.h"
#include "transport/camera.h"
#include "transport/trace.h"

namespace rekindle::viewer {

/// How far ahead of the camera a pixel's surface lies, along the line of sight, or zero for none.
struct PickKernel {
    static constexpr const char* name = "pick";

    BvhView bvh;
    Camera camera;
    Pixel pixel;
    float* depth;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            if (warp.thread(lane) != 0) continue;
            const Ray ray = camera.generate(pixel, Sampler(SamplerKind::Sobol, 0, 0, 0));
            const Hit hit = trace<feature::all>(bvh, ray, Query::ClosestHit);
            const float along = dot(ray.direction, camera.axes.z);
            *depth = hit.found() ? fma(hit.t, along, camera.near_clip) : 0;
        }
    }
};

}  // namespace rekindle::viewer
