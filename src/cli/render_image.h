// `rekindle render` for one camera, and the steps that many views share with it.
#pragma once

#include "cli/loaded_scene.h"
#include "cli/render_arguments.h"
#include "render/goal.h"
#include "render/identity.h"

namespace rekindle {

ExitCode render_image(const RenderArguments& arguments, const std::string& command,
                      const Team& team);

Identity identify_scene(const SceneArguments& arguments, const LoadedScene& loaded);

/// Adds when the render is to stop.
Identity with_goal(Identity identity, const RenderSettings& settings);

/// Throws in a rank whose work is not that of rank 0, which would spoil the image or hang the job.
void require_same_work(const Team& team, const Identity& work);

/// Shows a progress bar and heeds Ctrl-C.
Ending render_with_bar(RenderSession& session, const std::string& label, Supervisor& supervisor);

Json run_json(const RunReport& run, Ending ending);

/// "NVIDIA H100", or "8 ranks, the first on NVIDIA H100".
std::string devices_text(const Device& device, const Team& team);

}  // namespace rekindle
