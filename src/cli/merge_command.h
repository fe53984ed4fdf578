#pragma once

#include "cli/command_line.h"

namespace rekindle {

void add_merge_command(CommandLine& line);

}  // namespace rekindle
