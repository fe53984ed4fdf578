#pragma once

#include "cli/outputs.h"
#include "rekindle/team.h"

namespace rekindle {

struct RenderArguments {
    RenderRequest request;
    OutputArguments outputs;
    bool mpi = false;
};

/// Carries out a command that has --mpi. `command` is its quoted text.
using MpiRender = std::function<ExitCode(RenderArguments& arguments, const std::string& command)>;

void add_render_command(CommandLine& line, const MpiRender& with_mpi);

/// The command itself. Every rank of a team calls it, and rank 0 writes the files.
ExitCode render(const RenderArguments& arguments, const std::string& command, const Team& team);

}  // namespace rekindle
