#include "cli/render_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "cli/render_image.h"
#include "cli/render_views.h"
#include "cli/terminal.h"

namespace rekindle {
namespace {

/// Processes that were started together and do not know of each other would all do the same work.
void warn_if_one_of_many() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        const char* count = std::getenv(name);
        if (count == nullptr || std::string_view(count) == "1") continue;
        warn(
            fmt::format("this is one of {} processes, but it renders the whole image alone; to "
                        "share the work, use --mpi under mpirun or srun --mpi=pmix",
                        count));
        return;
    }
}

}  // namespace

ExitCode render(const RenderArguments& arguments, const std::string& command, const Team& team) {
    arguments.warn_of_unused();
    if (team.size() == 1 && !arguments.part) warn_if_one_of_many();
    return arguments.views.given() ? render_views(arguments, command, team)
                                   : render_image(arguments, command, team);
}

MpiRender hand_over_to_mpi(char** argv) {
    return [argv](RenderArguments& /*arguments*/, const std::string& /*command*/) -> ExitCode {
        const std::filesystem::path program =
            std::filesystem::read_symlink("/proc/self/exe").replace_filename("rekindle-mpi");
        ::execv(program.c_str(), argv);
        if (errno == ENOENT) {
            throw OptionError(
                fmt::format("--mpi: this build has no MPI, since there is no {}; "
                            "install Open MPI and build again",
                            program.string()));
        }
        throw Error(fmt::format("cannot start {}: {}", program.string(), std::strerror(errno)));
    };
}

void add_render_command(CommandLine& line, const MpiRender& with_mpi) {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command = line.add("render", "Render a scene to image files", [=, &line] {
        arguments->complete();
        return arguments->mpi ? with_mpi(*arguments, line.quoted())
                              : render(*arguments, line.quoted(), Team::alone());
    });
    arguments->add_to(command);
    command.examples(
        "  rekindle render cornell -o cornell.png\n"
        "  rekindle render model.obj --env sky.exr --noise 1% -o model.png model.exr\n"
        "  rekindle render meeting-room -D albedo=0.8 --scheduler fixed-k --bias 1% -o room.png\n"
        "  rekindle render showcase --spp 65536 --checkpoint show.ckpt --resume -o show.exr\n"
        "  rekindle render model.obj --turntable 60 -o turntable");
}

}  // namespace rekindle
