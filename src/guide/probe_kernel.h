#pragma once

#include "device/warp.h"
#include "guide/probe.h"
#include "transport/contact.h"

namespace rekindle {

/// A thread for each path. It looks at no material, so a mask or a pane counts as a wall.
struct ViewProbeKernel {
    static constexpr const char* name = "guide (probe)";

    SceneView scene;
    Camera camera;
    uint32_t width, height;
    ProbedPath* paths;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) paths[warp.thread(lane)] = follow(warp.thread(lane));
    }

    RK_INLINE ProbedPath follow(uint32_t index) const {
        constexpr Features all = feature::all;
        const Sampler sampler(SamplerKind::Sobol, 0, 0, index);
        const Vec2 place = sampler.draw(1, Purpose::Light).point();
        const Pixel pixel{uint16_t(place.x * float(width)), uint16_t(place.y * float(height))};
        const Ray ray = camera.generate(pixel, sampler);
        const Hit hit = trace<all>(scene.bvh, ray, Query::ClosestHit);
        if (!hit.found()) return {};

        const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
        const Surface surface = load_record(scene.surfaces + primitive.surface);
        const Location here = examine<all>(scene, primitive, surface, ray, hit).location;
        const Vec3 normal = dot(here.normal, ray.direction) > 0 ? -here.normal : here.normal;
        const Vec3 direction = Frame::around(normal).to_world(
            sample_cosine_hemisphere(sampler.draw(1, Purpose::Scatter).point()));
        if (!is_finite(sum(direction + here.position))) return {};
        const Ray onward{here.off_surface(direction), direction, infinity};
        const Hit second = trace<all>(scene.bvh, onward, Query::ClosestHit);
        return {here.position, hit.t, second.found() ? second.t : 0};
    }
};

}  // namespace rekindle
