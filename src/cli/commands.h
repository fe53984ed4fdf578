// The commands of `rekindle`. Each reads its flags, calls the library and prints what it returns.
#pragma once

#include "flags/command_line.h"

namespace rekindle {

void add_merge_command(CommandLine& line);
void add_compare_command(CommandLine& line);
void add_info_command(CommandLine& line);
void add_diff_command(CommandLine& line);
void add_reductions_command(CommandLine& line);

// The viewer and MPI need libraries that a machine may lack, so they are programs of their own.
// These replace this process with one of them. `argv` is that of `main`.
[[noreturn]] void start_viewer(char** argv);
[[noreturn]] void start_mpi(char** argv);

}  // namespace rekindle
