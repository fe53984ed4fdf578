// A short pilot run that measures how a scene's paths behave, whatever schedules them.
#pragma once

#include <vector>

#include "device/device.h"
#include "transport/path.h"

namespace rekindle {

inline constexpr uint32_t longest_surveyed_path = 1024;

struct Survey {
    /// The mean, over all bounces, of the largest share of a colour that was kept.
    double albedo = 0;
    /// The share of segments that ended on a surface. It is 1 in a closed room.
    double hit_share = 0;
    /// How many paths had i segments. Longer ones count as `longest_surveyed_path`.
    std::vector<uint64_t> lengths;
};

/// Follows `paths` paths from pixels all over an image. Every device gives the same result.
Survey survey_paths(Device& device, const SceneView& scene, const Estimator& estimator, int width,
                    int height, uint32_t paths);

/// The K at which `fixed-k` loses at most the share `bias` of the light, in a closed room of this
/// albedo: 1 + ⌈ln bias / ln albedo⌉, with the albedo held within 0.01 to 0.99.
uint32_t steps_for_bias(double bias, double albedo);

}  // namespace rekindle
