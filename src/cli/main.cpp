#include "cli/reductions_command.h"
#include "cli/render_command.h"

int main(int argc, char** argv) {
    rekindle::CommandLine line(argc, argv);
    rekindle::add_render_command(line);
    rekindle::add_reductions_command(line);
    return line.run();
}
