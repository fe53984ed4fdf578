// `rekindle render` with --views or --turntable.
#pragma once

#include "cli/render_arguments.h"

namespace rekindle {

/// A team renders each view together.
ExitCode render_views(const RenderArguments& arguments, const std::string& command,
                      const Team& team);

}  // namespace rekindle
