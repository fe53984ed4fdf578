#include "transport/compiled_shade.h"

namespace rekindle {

Bounce shade_interior(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                      ShadowRay& shadow) {
    return shade<feature::interior>(scene, estimator, hit, path, shadow);
}

Bounce shade_anything(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                      ShadowRay& shadow) {
    return shade<feature::all>(scene, estimator, hit, path, shadow);
}

}  // namespace rekindle
