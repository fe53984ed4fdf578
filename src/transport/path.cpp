#include "transport/path.h"

namespace rekindle {

template <>
Bounce shade<feature::all>(const SceneView& scene, const Estimator& estimator, Hit hit, Path& path,
                           ShadowRay& shadow) {
    constexpr Features every_bit = ~feature::none;  // the same features, under another name
    return shade<every_bit>(scene, estimator, hit, path, shadow);
}

}  // namespace rekindle
