#pragma once

#include "device/warp.h"
#include "replay/picked_surface.h"
#include "transport/camera.h"
#include "transport/contact.h"

namespace rekindle {

/// Follows the ray of a camera's first pixel, in one thread, to the first surface that stops it.
struct PickSurfaceKernel {
    static constexpr const char* name = "pick";
    static constexpr int most_holes = 256;

    SceneView scene;
    Camera camera;
    PickedSurface* result;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            if (warp.thread(lane) == 0) *result = follow();
        }
    }

    RK_INLINE PickedSurface follow() const {
        constexpr Features all = feature::all;
        Ray ray = camera.generate({0, 0}, Sampler(SamplerKind::Sobol, 0, 0, 0));
        const float depth_per_length = dot(ray.direction, camera.axes.z);
        float depth = camera.near_clip;
        for (int holes = 0; holes < most_holes; ++holes) {
            const Hit hit = trace<all>(scene.bvh, ray, Query::ClosestHit);
            if (!hit.found()) break;
            depth = fma(hit.t, depth_per_length, depth);
            const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
            const Surface surface = load_record(scene.surfaces + primitive.surface);
            const Contact contact = examine<all>(scene, primitive, surface, ray, hit);
            const Bsdf<all> bsdf(scene.materials, surface.material, contact.point, -ray.direction,
                                 0.5F, true);
            if (!bsdf.passes_through()) {
                return {true, depth, primitive.surface, hit.instance, surface.material,
 contact.location.position, bsdf.leaf().frame.normal()};
            }
            ray = {contact.location.off_surface(ray.direction), ray.direction, infinity};
        }
        return {};
    }
};

}  // namespace rekindle
