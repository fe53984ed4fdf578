#include "cli/compare_command.h"
#include "cli/diff_command.h"
#include "cli/reductions_command.h"
#include "cli/render_command.h"

int main(int argc, char** argv) {
    rekindle::CommandLine line(argc, argv);
    rekindle::add_render_command(line);
    rekindle::add_compare_command(line);
    rekindle::add_diff_command(line);
    rekindle::add_reductions_command(line);
    return line.run();
}
