#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "cli/commands.h"
#include "flags/view_flags.h"
#include "rekindle/files.h"

namespace rekindle {

void start_viewer(char** argv) {
    const auto is_set = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value != nullptr && *value != 0;
    };
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        refuse_without_display("there is no display, since DISPLAY is not set");
    }
    std::string viewer = installation_folder() / "bin/rekindle-view";
    argv[0] = viewer.data();
    ::execv(argv[0], argv);
    refuse_without_display(errno == ENOENT
                               ? "this build has no viewer, which needs GLFW, GLAD and Dear ImGui"
                               : fmt::format("cannot start {}: {}", viewer, std::strerror(errno)));
}

void start_mpi(char** argv) {
    const std::string program = installation_folder() / "bin/rekindle-mpi";
    ::execv(program.c_str(), argv);
    if (errno == ENOENT) {
        throw OptionError(fmt::format(
            "--mpi: this build has no MPI, since there is no {}; install Open MPI and build again",
            program));
    }
    throw Error(fmt::format("cannot start {}: {}", program, std::strerror(errno)));
}

}  // namespace rekindle
