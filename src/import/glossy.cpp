#include "import/glossy.h"

namespace rekindle {

Roughness phong_roughness(float exponent) {
    const Parameter alpha = uniform(std::sqrt(2 / (exponent + 2)));
    return {Distribution::Beckmann, alpha, alpha};
}

MaterialDescription sum_of_lobes(SceneDescription& scene, DiffuseMaterial diffuse,
                                 ConductorMaterial gloss) {
    Rgb& kd = diffuse.reflectance.factor;
    Rgb& ks = gloss.specular_reflectance.factor;
    const Rgb excess = splat(std::max(max_component(kd + ks), 1.0F));
    kd = kd / excess;
    ks = ks / excess;
    if (is_black(ks)) return diffuse;
    if (is_black(kd)) return gloss;

    const float total = max_component(kd) + max_component(ks);
    const float weight = max_component(ks) / total;
    kd = kd / splat(max_component(kd)) * total;
    ks = ks / splat(max_component(ks)) * total;
    return BlendMaterial{scene.add(diffuse), scene.add(gloss), uniform(weight)};
}

}  // namespace rekindle
