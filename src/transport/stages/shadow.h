// The shadow ray: how much of a light's sample arrives. Every scheduler first asks for any hit. If
// that is on a clear surface, it takes the closest hits in turn, and each dims the light.
#pragma once

#include "transport/stages/interaction.h"

namespace rekindle {

/// Light that reaches the path, if the ray does.
struct ShadowRay {
    Ray ray;
    Rgb radiance;
    float mis = 1;  ///< the weight of multiple importance sampling that `radiance` holds
    uint16_t medium = vacuum;
};

/// Whether a surface may let some of a shadow ray's light through.
template <Features F>
RK_INLINE bool is_clear(const SceneView& scene, uint32_t surface) {
    return has_any(F & scene.features, feature::clear_surfaces) &&
           scene.surfaces[surface].is(Surface::Clear);
}

enum class ShadowFate : uint8_t { Lit, Blocked, TracedAgain };

/// What becomes of a shadow ray after a trace. `follow()` must do what `follow_shadow` does.
template <Features F, class Follow>
RK_INLINE ShadowFate shadow_fate(const SceneView& scene, Hit blocker, Query query, Follow follow) {
    if (!blocker.found())
        return !uses_media<F>(scene) || follow() ? ShadowFate::Lit : ShadowFate::Blocked;
    const bool passes = is_clear<F>(scene, scene.bvh.primitives[blocker.primitive].surface) &&
                        (query == Query::AnyHit || follow());
    return passes ? ShadowFate::TracedAgain : ShadowFate::Blocked;
}

/// Takes a shadow ray through its closest hit, which `is_clear`. Returns whether any light is left.
/// Kernels reach it through `call_pass_layer`.
template <Features F>
RK_INLINE bool pass_layer(const SceneView& scene, Hit layer, ShadowRay& shadow) {
    const Ray ray = shadow.ray;
    const Interaction here = interact<F>(scene, ray, layer);
    // Only a blend needs a random number, and the ray's last bits are one.
    const uint32_t random = mix(mix(float_bits(sum(ray.origin))) + float_bits(layer.t));
    const Leaf<F> leaf = find_leaf<F, true>(scene.materials, here.surface.material, here.point,
                                            -ray.direction, unit_float(random), false);
    const Rgb solid_part = Bsdf<F>(scene.materials, leaf, here.point).clear_share();
    shadow.radiance *= fma(solid_part, leaf.opacity, splat(1 - leaf.opacity));

    shadow.ray = here.ray_towards(ray.direction);
    if constexpr (has_any(F, feature::media))
        shadow.medium = here.medium_towards(ray.direction, shadow.medium);
    if (ray.t_max < infinity) {  // the step off the surface must not move the ray's end
        const Vec3 rest = fma(ray.direction, ray.t_max, ray.origin) - shadow.ray.origin;
        const bool past_end = !(dot(rest, ray.direction) > 1e-15F);
        shadow.ray.t_max = past_end ? 0 : length(rest);
        if (!past_end) shadow.ray.direction = rest / shadow.ray.t_max;
    }
    return !is_black(shadow.radiance);
}

}  // namespace rekindle
