#include <cstdio>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/dataset_command.h"
#include "cli/render_command.h"
#include "flags/view_flags.h"

#ifdef __x86_64__
[[gnu::target("arch=x86-64"), gnu::no_sanitize_address]] static void require_processor() {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return;
    std::fputs("error: rekindle needs a processor with AVX2 and FMA\n", stderr);
    std::_Exit(int(rekindle::ExitCode::NoDevice));
}

/// Runs even before the library's constructors, which may use the instructions that it looks for.
[[gnu::section(".preinit_array"),
  gnu::used]] static void (*const check_first)() = require_processor;
#endif

int main(int argc, char** argv) {
    using rekindle::ExitCode;
    rekindle::CommandLine line(argc, argv);
    rekindle::add_render_command(
        line, [argv](const auto&, const auto&) -> ExitCode { rekindle::start_mpi(argv); });
    rekindle::add_dataset_command(line,
                                  [argv](const auto&) -> ExitCode { rekindle::start_mpi(argv); });
    rekindle::add_merge_command(line);
    rekindle::add_compare_command(line);
    rekindle::add_view_command(line,
                               [argv](const auto&) -> ExitCode { rekindle::start_viewer(argv); });
    rekindle::add_info_command(line);
    rekindle::add_diff_command(line);
    rekindle::add_reductions_command(line);
    return line.run();
}
