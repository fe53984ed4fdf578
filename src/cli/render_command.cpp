#include "cli/render_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "cli/loading.h"
#include "flags/terminal.h"
#include "rekindle/checkpoints.h"
#include "rekindle/views.h"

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

/// -o takes every word up to the next option, so a SCENE that follows it is among the images.
void take_scene_from_images(RenderArguments& arguments) {
    Paths& images = arguments.outputs.images;
    const auto last = std::find_if_not(images.rbegin(), images.rend(), is_image_name);
    if (images.size() < 2 || last == images.rend()) {
        throw OptionError("name a scene, as in: rekindle render cornell -o cornell.png");
    }
    arguments.request.scene = *last;
    images.erase(std::next(last).base());
}

void check_arguments(const RenderArguments& arguments) {
    const auto& [request, outputs, mpi] = arguments;
    check_request(request);
    if (!request.views.given()) {
        if (!outputs.empty() || request.options.checkpoint) return;
        throw OptionError("name a file to write, such as -o image.png");
    }
    if (outputs.images.size() == 1 && !is_image_name(outputs.images.front())) return;
    throw OptionError(
        "with --views or --turntable, -o names one folder, and --format the kinds of image");
}

ExitCode render_one_image(const RenderArguments& arguments, const std::string& command,
                          const Team& team) {
    const auto& [request, outputs, mpi] = arguments;
    const Options& options = request.options;
    Paths files = outputs.files(options);
    if (team.is_root()) {
        check_finishing(outputs.images, options);
        Paths inputs{find_scene(request.scene)};
        if (request.load.sky_map) inputs.push_back(*request.load.sky_map);
        check_outputs(files, inputs, options.checkpoint);
        check_checkpoint(options);
    }
    SceneAndRenderer loaded = load(request, team);
    if (options.checkpoint) files.push_back(*options.checkpoint);
    if (team.is_root()) require_outside_scene(files, loaded.scene.description());
    prepare(loaded, options);

    catch_interrupts();
    const Result result = loaded.renderer.render(loaded.scene, options, ProgressBar().observer());
    const bool cut_short = result.ending() == Ending::Interrupted;
    if (team.is_root()) outputs.write(result, command);
    note(result.summary());
    if (cut_short && options.checkpoint) {
        note(fmt::format("to go on from {}, run the same command{}", options.checkpoint->string(),
                         options.resume ? "" : " with --resume"));
    }
    return cut_short ? ExitCode::Interrupted : ExitCode::Done;
}

ExitCode render_many_views(const RenderArguments& arguments, const std::string& command,
                           const Team& team) {
    const auto& [request, outputs, mpi] = arguments;
    check_views(request.views);
    check_finishing(request.views.formats, request.options);
    SceneAndRenderer loaded = load(request, team);

    ViewsRequest views{outputs.images.front(), request.views, command};
    if (outputs.report_file) views.other_outputs = {*outputs.report_file};
    catch_interrupts();
    const auto render_all = [&] {
        return render_views(loaded.renderer, loaded.scene, arguments.request.options, views,
                            ProgressBar().observer());
    };
    const auto write_report = [&](const auto& told) {
        if (team.is_root()) arguments.outputs.write_report(told.report);
    };
    const ViewsResult result = salvaging(render_all, write_report);
    const bool cut_short = result.finished < result.count;
    write_report(result);
    note(result.summary + (cut_short ? "; interrupted, but the same command goes on" : ""));
    return cut_short ? ExitCode::Interrupted : ExitCode::Done;
}

}  // namespace

ExitCode render(const RenderArguments& arguments, const std::string& command, const Team& team) {
    if (team.size() == 1 && arguments.request.options.part == SamplePart{}) warn_if_one_of_many();
    return arguments.request.views.given() ? render_many_views(arguments, command, team)
                                           : render_one_image(arguments, command, team);
}

void add_render_command(CommandLine& line, const MpiRender& with_mpi) {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command = line.add("render", "Render a scene to image files", [=, &line] {
        if (arguments->request.scene.empty()) take_scene_from_images(*arguments);
        check_arguments(*arguments);
        return arguments->mpi ? with_mpi(*arguments, line.quoted())
                              : render(*arguments, line.quoted(), Team::alone());
    });
    arguments->outputs.add_to(command);
    command.scene(arguments->request, /*required=*/false);
    using Group = OptionGroup;
    command.option_groups(arguments->request,
                          {Group::Image, Group::Stopping, Group::Scene, Group::Camera,
                           Group::Device, Group::Scheduling, Group::Finishing, Group::Checkpoints});
    command.flag("--mpi", "Share the render among the ranks that mpirun or srun started",
                 arguments->mpi);
    command.option_groups(arguments->request, {Group::Views});
    command.examples(
        "  rekindle render cornell -o cornell.png\n"
        "  rekindle render model.obj --env sky.exr --noise 1% -o model.png model.exr\n"
        "  rekindle render meeting-room -D albedo=0.8 --scheduler fixed-k --bias 1% -o room.png\n"
        "  rekindle render showcase --spp 65536 --checkpoint show.ckpt --resume -o show.exr\n"
        "  rekindle render model.obj --turntable 60 -o turntable");
}

}  // namespace rekindle
