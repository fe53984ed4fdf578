// Kernels that follow one ray through the middle of a pixel, and of the lens.
#pragma once

#include "device/warp.h"
#include "film/layer_view.h"
#include "replay/picked_surface.h"
#include "transport/camera.h"
#include "transport/contact.h"

namespace rekindle {

/// The first surface that stops the pixel's ray.
RK_INLINE PickedSurface first_surface(const SceneView& scene, Camera camera, Pixel pixel,
                                      bool hide_emitters) {
    constexpr Features all = feature::all;
    constexpr int most_holes = 256;
    camera.filter = {PixelFilter::Tent, 0};
    camera.aperture_radius = 0;
    Ray ray = camera.generate(pixel, Sampler(SamplerKind::Sobol, 0, 0, 0));
    const float depth_per_length = dot(ray.direction, camera.axes.z);
    float depth = camera.near_clip;
    for (int holes = 0; holes < most_holes; ++holes) {
        const Hit hit = trace<all>(scene.bvh, ray, Query::ClosestHit);
        if (!hit.found()) break;
        depth = fma(hit.t, depth_per_length, depth);
        const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
        const Surface surface = load_record(scene.surfaces + primitive.surface);
        const Contact contact = examine<all>(scene, primitive, surface, ray, hit);
        const Bsdf<all> bsdf(scene.materials, surface.material, contact.point, -ray.direction, 0.5F,
                             true);
        if (!bsdf.passes_through() && !(hide_emitters && surface.is(Surface::Emits))) {
            return {true,
                    depth,
                    primitive.surface,
                    hit.instance,
                    surface.material,
                    contact.location.position,
                    bsdf.leaf().frame.true_normal()};
        }
        ray = {contact.location.off_surface(ray.direction), ray.direction, infinity};
    }
    return {};
}

/// Follows a camera's first pixel, in one thread.
struct PickSurfaceKernel {
    static constexpr const char* name = "pick";

    SceneView scene;
    Camera camera;
    PickedSurface* result;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            if (warp.thread(lane) == 0) *result = first_surface(scene, camera, {0, 0}, false);
        }
    }
};

/// A thread for each pixel of a film, from `first` on.
struct CentreKernel {
    static constexpr const char* name = "replay (centres)";

    SceneView scene;
    Camera camera;
    bool hide_emitters;
    Pixel corner;
    uint32_t width, pixels;
    Vec3d world_origin;  ///< where scene space has its own
    double world_units;
    const uint32_t* surface_objects;
    const uint32_t* instance_objects;
    CentreHit* hits;
    uint32_t first = 0;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t index = first + warp.thread(lane);
            if (index >= pixels) continue;
            const Pixel pixel{uint16_t(corner.x + index % width),
                              uint16_t(corner.y + index / width)};
            hits[index] = in_world(first_surface(scene, camera, pixel, hide_emitters));
        }
    }

    RK_INLINE CentreHit in_world(const PickedSurface& seen) const {
        if (!seen.found) return {};
        return {float(seen.depth * world_units),
                {float(seen.position.x * world_units + world_origin.x),
                 float(seen.position.y * world_units + world_origin.y),
                 float(seen.position.z * world_units + world_origin.z)},
                seen.instance == no_instance ? surface_objects[seen.surface]
                                             : instance_objects[seen.instance],
                seen.material + 1};
    }
};

}  // namespace rekindle
