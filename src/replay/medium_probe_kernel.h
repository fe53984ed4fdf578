// Looks from a point in six directions, for the nearest boundary of a medium in each.
#pragma once

#include "device/warp.h"
#include "transport/stages/interaction.h"
#include "transport/trace.h"

namespace rekindle {

struct MediumProbeKernel {
    static constexpr const char* name = "medium probe";
    static constexpr int directions = 6;
    static constexpr uint32_t no_boundary = 0xffffffffU;

    SceneView scene;
    Vec3 point;
    uint32_t* media;  ///< for each direction, the one on the near side of its boundary

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp.only(first_lanes(directions))) {
            // Along no axis and no diagonal, where a box has its edges.
            const Frame askew = Frame::around(normalize(Vec3{0.31F, 0.87F, 0.43F}));
            const Vec3 axis = lane < 2 ? askew.x : (lane < 4 ? askew.y : askew.z);
            media[lane] = medium_along({point, lane % 2 == 0 ? axis : -axis, infinity});
        }
    }

private:
    RK_INLINE uint32_t medium_along(Ray ray) const {
        constexpr int most_surfaces = 64;
        for (int passed = 0; passed < most_surfaces; ++passed) {
            const Hit hit = trace<feature::all>(scene.bvh, ray, Query::ClosestHit);
            if (!hit.found()) break;
            const Interaction here = interact<feature::all>(scene, ray, hit);
            if (here.surface.flags >> Surface::interior_shift != 0) {
                return here.medium_towards(-ray.direction, vacuum);
            }
            ray = here.ray_towards(ray.direction);
        }
        return no_boundary;
    }
};

}  // namespace rekindle
