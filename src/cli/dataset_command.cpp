#include "cli/dataset_command.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>

#include "flags/terminal.h"

namespace rekindle {
namespace {

void add_dataset_files(Command& command, DatasetArguments& arguments) {
    using Text = const std::string&;
    DatasetRequest& request = arguments.request;
    command.list("ASSET", "FILE", "Models or scenes",
                 [&](Text text) { request.assets.emplace_back(text); });
    command.option("--list", "FILE", "A text file with an asset on each line",
                   [&](Text text) { arguments.lists.emplace_back(text); });
    command.option("-o,--output", "DIR", "The data set's folder; what is finished is skipped",
                   [&](Text text) { request.folder = text; });
    arguments.outputs.add_report_to(command);
}

/// With a heap for each thread, each keeps what its largest model took, and memory creeps up. This
/// holds for the whole process, so it is not the library's to choose.
void share_one_heap() {
    if (!std::getenv("MALLOC_ARENA_MAX")) ::mallopt(M_ARENA_MAX, 1);
}

}  // namespace

ExitCode make_dataset(DatasetArguments& arguments) {
    DatasetRequest& request = arguments.request;
    for (const std::filesystem::path& list : arguments.lists) {
        std::ranges::copy(read_asset_list(list), std::back_inserter(request.assets));
    }
    request.other_inputs = arguments.lists;
    if (arguments.outputs.report_file) request.other_outputs = {*arguments.outputs.report_file};
    check_finishing(request.render.views.formats, request.render.options);

    share_one_heap();
    catch_interrupts();
    const auto write_report = [&](const auto& told) {
        if (request.team->is_root()) arguments.outputs.write_report(told.report);
    };
    const DatasetResult result =
        salvaging([&] { return render_dataset(request, ProgressBar().observer()); }, write_report);
    const bool cut_short = result.assets.size() < result.count;
    write_report(result);
    note(result.summary + (cut_short ? "; interrupted, but the same command goes on" : ""));
    if (cut_short) return ExitCode::Interrupted;
    return result.failed > 0 ? ExitCode::BadInput : ExitCode::Done;
}

void add_dataset_command(CommandLine& line, const MpiDataset& with_mpi) {
    const auto arguments = std::make_shared<DatasetArguments>();
    Command command = line.add("dataset", "Render many assets, each from many sides", [=, &line] {
        DatasetRequest& asked = arguments->request;
        if (asked.folder.empty() || (asked.assets.empty() && arguments->lists.empty())) {
            throw OptionError("name assets and a folder, as in: rekindle dataset *.glb -o data");
        }
        asked.command = line.quoted();
        return arguments->mpi ? with_mpi(*arguments) : make_dataset(*arguments);
    });
    add_dataset_files(command, *arguments);
    RenderRequest& render = arguments->request.render;
    using Group = OptionGroup;
    command.option_groups(render, {Group::Dataset});
    command.list(
        "--env", "FILE", "Skies in latitude and longitude; the seed gives each asset one",
        [arguments](const std::string& text) { arguments->request.skies.emplace_back(text); });
    command.named_options(render, {"format"});
    command.flag("--mpi", "Hand the assets to the ranks of mpirun or srun as they become free",
                 arguments->mpi);
    command.option_groups(render,
                          {Group::Image, Group::Stopping, Group::Scene, Group::Camera,
                           Group::Device, Group::Scheduling, Group::Finishing},
                          {"env", "crop", "camera", "look_at", "view_width"});
    command.examples(
        "  rekindle dataset models/*.glb -o data --env sky.exr --spp 64 --aov z,object\n"
        "  rekindle dataset chair.obj -o nerf --splits 100,100,200 --layout upper --size 800x800\n"
        "  rekindle dataset --list assets.txt -o data --shard $SLURM_ARRAY_TASK_ID/16\n"
        "Assets are normalized and transparent, and the size is 512x512 unless it is given.");
}

}  // namespace rekindle
