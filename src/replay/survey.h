// A short pilot run that measures how a scene's paths behave, whatever schedules them.
#pragma once

#include <vector>

#include "device/device.h"
#include "transport/path.h"

namespace rekindle {

/// Follows `paths` paths from pixels all over an image. Every device gives the same result.
Survey survey_paths(Device& device, const SceneView& scene, const Estimator& estimator, int width,
                    int height, uint32_t paths);

}  // namespace rekindle
