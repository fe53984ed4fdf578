// How kernels call `shade`. Each copy takes seconds to compile. A GPU's kernel has its own,
// inlined, unless it is one of those that can do everything. On the CPU a call costs little, so all
// its kernels share a few.
#pragma once

#include "transport/path.h"

namespace rekindle {

/// `shade<F>` for the CPU, where F is `feature::interior` or `feature::all`, guided or not.
template <Features F>
Bounce shade_on_cpu(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                    ShadowRay& shadow, Steering& steering);

#ifdef __CUDACC__
template <Features F>
__device__ __noinline__ Bounce shade_apart(const SceneView& scene, const Estimator& estimator,
                                           Hit hit, Path& path, ShadowRay& shadow,
                                           Steering& steering) {
    return shade<F>(scene, estimator, hit, path, shadow, steering);
}

inline __device__ __noinline__ bool pass_layer_apart(const SceneView& scene, Hit layer,
                                                     ShadowRay& shadow) {
    return pass_layer<feature::all>(scene, layer, shadow);
}
#endif

/// Does what `shade<F>` does. On the CPU, the estimator alone says whether paths are guided.
template <Features F>
RK_INLINE Bounce call_shade(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                            ShadowRay& shadow, Steering& steering) {
#ifdef __CUDACC__
    constexpr Features needed = F & (feature::all | feature::guided);
    if constexpr (has_all(F, feature::all)) {
        return shade_apart<needed>(scene, estimator, hit, path, shadow, steering);
    } else {
        return shade<needed>(scene, estimator, hit, path, shadow, steering);
    }
#else
    constexpr Features needed = F & feature::all;
    constexpr Features copy = has_all(feature::interior, needed) ? feature::interior : feature::all;
    if (estimator.guide.is_on()) {
        return shade_on_cpu<copy | feature::guided>(scene, estimator, hit, path, shadow, steering);
    }
    if constexpr (needed == feature::none) {  // it is short
        return shade<needed>(scene, estimator, hit, path, shadow, steering);
    } else {
        return shade_on_cpu<copy>(scene, estimator, hit, path, shadow, steering);
    }
#endif
}

template <Features F>
RK_INLINE Bounce call_shade(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                            ShadowRay& shadow) {
    Steering unread;
    return call_shade<F>(scene, estimator, hit, path, shadow, unread);
}

bool pass_layer_on_cpu(const SceneView& scene, Hit layer, ShadowRay& shadow);

/// Does what `pass_layer<F>` does.
template <Features F>
RK_INLINE bool call_pass_layer(const SceneView& scene, Hit layer, ShadowRay& shadow) {
#ifdef __CUDACC__
    if constexpr (has_all(F, feature::all)) {
        return pass_layer_apart(scene, layer, shadow);
    } else {
        return pass_layer<(F & feature::all)>(scene, layer, shadow);
    }
#else
    return pass_layer_on_cpu(scene, layer, shadow);
#endif
}

/// Takes a shadow ray through its medium to its closest hit, and through that if there is one.
/// Returns whether any light is left.
template <Features F>
RK_INLINE bool follow_shadow(const SceneView& scene, Hit next, ShadowRay& shadow) {
    if (!cross_medium<F>(scene, next.t, shadow)) return false;
    return (has_any(F, feature::media) && !next.found()) || call_pass_layer<F>(scene, next, shadow);
}

}  // namespace rekindle
