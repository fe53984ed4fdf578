#include <cstdio>
#include <cstdlib>

#include "cli/compare_command.h"
#include "cli/diff_command.h"
#include "cli/info_command.h"
#include "cli/merge_command.h"
#include "cli/reductions_command.h"
#include "cli/render_command.h"
#include "cli/view_command.h"

#ifdef __x86_64__
/// Runs before any code that could use the instructions that it looks for.
[[gnu::constructor(101), gnu::target("arch=x86-64")]] static void require_processor() {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return;
    std::fputs("error: rekindle needs a processor with AVX2 and FMA\n", stderr);
    std::_Exit(int(rekindle::ExitCode::NoDevice));
}
#endif

int main(int argc, char** argv) {
    rekindle::CommandLine line(argc, argv);
    rekindle::add_render_command(line, rekindle::hand_over_to_mpi(argv));
    rekindle::add_merge_command(line);
    rekindle::add_compare_command(line);
    rekindle::add_view_command(
        line, [argv](const auto&) -> rekindle::ExitCode { rekindle::start_viewer(argv); });
    rekindle::add_info_command(line);
    rekindle::add_diff_command(line);
    rekindle::add_reductions_command(line);
    return line.run();
}
