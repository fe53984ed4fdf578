// What every leaf material provides. A leaf is a struct in a file of its own, named in leaves.h:
//
//     using Description = ...;                   its struct in rekindle/materials.h
//     static constexpr Features needs;           kernels without this feature leave its code out
//     static MaterialEntry build(const Description&, RecordBuilder&);      on the host
//     template <Features F> class Lobes;         how it scatters: see `Scatters`
//
// The four glossy leaves share one `Lobes`, in glossy.h, and each gives only what sets it apart.
// diffuse.h is the shortest example.
#pragma once

#include <concepts>

#include "transport/material/builder.h"
#include "transport/material/leaf.h"

namespace rekindle {

struct BsdfValue {
    Rgb value;  ///< times the cosine at the light's side
    float pdf;  ///< of `sample` giving this direction, by solid angle
};

struct BsdfSample {
    Vec3 direction;
    Rgb weight;  ///< value over pdf; black if there is no sample
    float pdf;   ///< zero for a delta lobe
    float eta;   ///< the relative index of refraction that was crossed, or 1
};

/// Lobes may also have `float picked_width(float u_lobe)`: the α of the lobe that `sample` will
/// take, 0 for a delta, and this for one that ignores the viewer. Without it, they are not guided.
inline constexpr float diffuse_width = infinity;

/// Lobes may also have `Rgb clear_share()`: the light that passes straight through, as their only
/// delta. Shadow rays take it too, if `build` asks for `feature::clear_surfaces`.

/// A leaf's lobes at one point of a surface. Directions are unit vectors in the shading frame that
/// point away from the surface, and `viewer` is the leaf's own, above z = 0.
template <class Lobes, Features F>
concept Scatters = requires(const Lobes lobes, MaterialsView materials, Leaf<F> leaf,
                            SurfacePoint point, Vec3 viewer, Vec3 light, Vec2 u, float u_lobe) {
    // Reads the rest of the leaf's record, and its textures. It may take a `TexturePoint`.
    Lobes(materials, leaf, point);
    // Whether sampling a light can pay: some lobe is neither a delta nor black.
    { lobes.wants_light() } -> std::same_as<bool>;
    // The sum of the lobes that are not deltas.
    { lobes.evaluate(viewer, light) } -> std::same_as<BsdfValue>;
    // Picks a lobe with `u_lobe` and a direction with `u`, both uniform in [0, 1). Unless that lobe
    // is a delta, the weight and the density agree with `evaluate`.
    { lobes.sample(viewer, u, u_lobe) } -> std::same_as<BsdfSample>;
};

}  // namespace rekindle
