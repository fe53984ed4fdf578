#include "transport/compiled_shade.h"

namespace rekindle {

template <Features F>
Bounce shade_on_cpu(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                    ShadowRay& shadow, Steering& steering) {
    return shade<F>(scene, estimator, hit, path, shadow, steering);
}

using Shade = Bounce(const SceneView&, const Estimator&, Hit, Path&, ShadowRay&, Steering&);
template Shade shade_on_cpu<feature::interior>;
template Shade shade_on_cpu<feature::all>;
template Shade shade_on_cpu<feature::interior | feature::guided>;
template Shade shade_on_cpu<feature::all | feature::guided>;

bool pass_layer_on_cpu(const SceneView& scene, Hit layer, ShadowRay& shadow) {
    return pass_layer<feature::all>(scene, layer, shadow);
}

}  // namespace rekindle
