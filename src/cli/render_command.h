#pragma once

#include "cli/command_line.h"

namespace rekindle {

struct RenderArguments;
class Team;

/// Carries out a command that has --mpi. `command` is its quoted text.
using MpiRender = std::function<ExitCode(RenderArguments& arguments, const std::string& command)>;

void add_render_command(CommandLine& line, const MpiRender& with_mpi);

/// Starts `rekindle-mpi` in this program's place, with these arguments of `main`.
MpiRender hand_over_to_mpi(char** argv);

/// The command itself. Every rank of a team calls it, and rank 0 writes the files.
ExitCode render(const RenderArguments& arguments, const std::string& command, const Team& team);

}  // namespace rekindle
