#include "replay/survey.h"

#include <algorithm>

#include "device/buffer.h"
#include "device/launch.h"
#include "replay/survey_kernel.h"

namespace rekindle {

Survey survey_paths(Device& device, const SceneView& scene, const Estimator& estimator, int width,
                    int height, uint32_t paths) {
    const Buffer<SurveyedPath> results(device, paths, "the pilot run");
    launch(device,
           SurveyKernel{scene, estimator, uint32_t(width), uint32_t(height), paths, results.data()},
           warps_for(paths));

    Survey measured;
    double segments = 0;
    double bounces = 0;
    for (const SurveyedPath& path : results.download()) {
        const uint32_t bin = std::min(path.segments, longest_surveyed_path);
        if (bin >= measured.lengths.size()) measured.lengths.resize(bin + 1);
        ++measured.lengths[bin];
        segments += path.segments;
        bounces += path.bounces;
        measured.albedo += path.albedo_sum;
    }
    measured.albedo /= std::max(bounces, 1.0);
    measured.hit_share = bounces / segments;
    return measured;
}

uint32_t steps_for_bias(double bias, double albedo) {
    // Albedos are floats, so an exact power such as 0.1² = 1% must not tip over into another step.
    constexpr double rounding = 1e-5;
    const double bounces = std::log(bias) / std::log(std::clamp(albedo, 0.01, 0.99));
    return 1 + uint32_t(std::ceil(bounces * (1 - rounding)));
}

}  // namespace rekindle
