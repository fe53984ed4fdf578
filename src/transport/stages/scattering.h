// Scattering: the material gives the path its next ray.
#pragma once

#include "transport/stages/interaction.h"

namespace rekindle {

/// Whether a path can go on with this sample: it carries light, and rounding has not spoilt it.
RK_INLINE bool leads_on(const Interaction& here, const BsdfSample& next) {
    return !is_black(next.weight) && is_finite(sum(next.direction + here.location.position));
}

/// The largest share of a colour that a sample keeps. η² undoes the change of radiance at a
/// refraction, which is no loss of light.
RK_INLINE float albedo_of(const BsdfSample& next) {
    return max_component(next.weight) * square(next.eta);
}

/// Turns the path the way of a sample from `bsdf` that `leads_on`.
template <Features F>
RK_INLINE void scatter(const Interaction& here, const Bsdf<F>& bsdf, const BsdfSample& next,
                       Path& path) {
    path.ray = here.ray_towards(next.direction);
    path.throughput *= next.weight;
    // Behind a hole in a mask, a camera ray is still a camera ray.
    if (!(bsdf.passes_through() && path.is_camera_ray())) path.scatter_pdf = next.pdf;
    path.eta *= next.eta;
}

}  // namespace rekindle
