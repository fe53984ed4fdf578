// How kernels call `shade`. A GPU's kernel has its own copy, inlined. On the CPU a call costs
// little and each copy takes seconds to compile, so all its kernels share two.
#pragma once

#include "transport/path.h"

namespace rekindle {

/// `shade<feature::interior>` and `shade<feature::all>`, for the CPU.
Bounce shade_interior(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                      ShadowRay& shadow);
Bounce shade_anything(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                      ShadowRay& shadow);

/// Does what `shade<F>` does.
template <Features F>
RK_INLINE Bounce call_shade(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                            ShadowRay& shadow) {
    constexpr Features needed = F & feature::all;
#ifdef __CUDACC__
    constexpr bool inlined = true;
#else
    constexpr bool inlined = needed == feature::none;  // it is short
#endif
    if constexpr (inlined) {
        return shade<needed>(scene, estimator, hit, path, shadow);
    } else if constexpr (has_all(feature::interior, needed)) {
        return shade_interior(scene, estimator, hit, path, shadow);
    } else {
        return shade_anything(scene, estimator, hit, path, shadow);
    }
}

}  // namespace rekindle
