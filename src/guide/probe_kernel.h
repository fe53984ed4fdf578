#pragma once

#include "device/warp.h"
#include "guide/probe.h"
#include "transport/stages/interaction.h"

namespace rekindle {

/// A thread for each path. A mask or a pane counts as a wall.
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

        const Location here = interact<all>(scene, ray, hit).location;
        const Vec3 normal = dot(here.normal, ray.direction) > 0 ? -here.normal : here.normal;
        const Vec3 direction = Frame::around(normal).to_world(
            sample_cosine_hemisphere(sampler.draw(1, Purpose::Scatter).point()));
        if (!is_finite(sum(direction + here.position))) return {};
        const Ray onward{here.off_surface(direction), direction, infinity};
        const Hit second = trace<all>(scene.bvh, onward, Query::ClosestHit);
        if (!second.found()) return {here.position, hit.t, 0, 0};

        const Interaction there = interact<all>(scene, onward, second);
        const Leaf<all> leaf = find_leaf<all>(scene.materials, there.surface.material, there.point,
                                              -direction, 0.5F, false);
        return {here.position, hit.t, second.t, there.emits() ? -1 : max_component(leaf.colour)};
    }
};

}  // namespace rekindle
