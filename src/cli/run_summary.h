#pragma once

#include "render/goal.h"

namespace rekindle {

/// Says on stderr why a render stopped, what may bias it, and how fast and noisy it was.
void summarize(const RunReport& run, const RenderSettings& settings, Ending ending,
               const std::string& device_name);

}  // namespace rekindle
