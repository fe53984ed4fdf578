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
    path.ray = {here.origin_towards(bsdf, next.direction), next.direction, infinity};
    path.throughput *= next.weight;
    path.scatter_pdf = next.pdf;
    path.eta *= next.eta;
}

/// Lets a segment that has come as far as `reach` go on behind a hole, with no roulette. It keeps
/// its density, since the last vertex's shadow ray came this way too.
RK_INLINE void go_straight_on(const Interaction& here, float reach, Path& path) {
    path.ray = here.ray_towards(path.ray.direction);
    path.passed = reach;
    --path.depth;
}

/// The same for a clear pane, behind which a camera ray is one no longer.
RK_INLINE void go_through_pane(const Interaction& here, float reach, const BsdfSample& next,
                               Path& path) {
    go_straight_on(here, reach, path);
    path.throughput *= next.weight;
    path.scatter_pdf = max(path.scatter_pdf, 0.0F);
}

/// Takes from a segment that ends at a solid's surface from within what the solid absorbed.
template <Features F>
RK_INLINE void absorb(const SceneView& scene, const Leaf<F>& leaf, float reach, Path& path) {
    if (has_any(F, feature::pbr_layers) && leaf.inside && is_kind<Pbr>(leaf.head.kind())) {
        path.throughput *= Pbr::unabsorbed(scene.materials, leaf, reach);
    }
}

}  // namespace rekindle
