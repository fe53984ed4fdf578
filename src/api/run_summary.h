// What people are told about a render.
#pragma once

#include "api/messages.h"
#include "render/goal.h"

namespace rekindle {

/// Warns of options that have no effect as they stand.
void warn_of_unused(const Options& options, Messages& messages);

/// Says what may bias a render, and why it stopped short of its goal.
void explain_run(const RunReport& run, const RenderSettings& settings, Ending ending,
                 Messages& messages);

/// How fast and how noisy it was. `label` names the device or the view.
std::string run_summary(const RunReport& run, const RenderSettings& settings,
                        std::optional<Ending> ending, const std::string& label);

}  // namespace rekindle
