#include "cli/render_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/loaded_scene.h"
#include "cli/picture_arguments.h"
#include "cli/run_summary.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "output/file.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

struct RenderArguments {
    SceneArguments scene;
    std::vector<fs::path> images;
    PictureArguments pictures;
    std::optional<fs::path> report;
    bool json = false;
};

/// -o takes every word up to the next option, so a SCENE that follows it is among the images.
void take_scene_from_images(RenderArguments& arguments) {
    std::vector<fs::path>& images = arguments.images;
    const auto last = std::find_if_not(images.rbegin(), images.rend(), is_image_name);
    if (images.size() < 2 || last == images.rend()) {
        throw OptionError("name a scene, as in: rekindle render cornell -o cornell.png");
    }
    arguments.scene.scene = *last;
    images.erase(std::next(last).base());
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const fs::path whole = fs::weakly_canonical(fs::absolute(a), ignored);
    return !whole.empty() && whole == fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

/// No output may take the place of a file that the command names for something else.
void check_outputs(const RenderArguments& arguments) {
    std::vector<fs::path> others{find_scene(arguments.scene.scene)};
    if (arguments.scene.sky_map) others.push_back(*arguments.scene.sky_map);
    const auto check = [&](const fs::path& output) {
        require_writable(output);
        if (std::ranges::any_of(others,
                                [&](const auto& path) { return same_file(output, path); })) {
            throw OptionError(output.string() + " is named twice, and would be overwritten");
        }
        others.push_back(output);
    };
    for (const fs::path& file : arguments.pictures.check(arguments.images)) check(file);
    if (arguments.report) check(*arguments.report);
}

void warn_of_unused(const RenderOptions& options) {
    if (options.scheduler.kind != SchedulerKind::FixedK) {
        if (options.fixed_k || options.bias) {
            warn("--fixed-k and --bias apply only to --scheduler fixed-k");
        }
    } else if (options.bias && options.given_k()) {
        warn("--bias has no effect, since --fixed-k or --max-depth sets K");
    }
}

void check_before_rendering(const RenderArguments& arguments) {
    if (arguments.images.empty() && !arguments.report && !arguments.json) {
        throw OptionError("name a file to write, such as -o image.png");
    }
    if (arguments.report == "-") throw OptionError("--report takes a file; --json prints it");
    check_outputs(arguments);
    warn_of_unused(arguments.scene.options);
}

Ending add_samples(RenderSession& session, const std::string& device_name) {
    ProgressBar bar(device_name);
    catch_interrupts();
    return render_to_goal(session,
                          {[&](const Progress& progress) { bar.update(progress); }, interrupted});
}

ExitCode render(RenderArguments arguments, const std::string& command) {
    if (arguments.scene.scene.empty()) take_scene_from_images(arguments);
    check_before_rendering(arguments);
    LoadedScene loaded(arguments.scene, command);
    arguments.pictures.protect(arguments.images, loaded.description.files);
    const std::unique_ptr<CompiledScene> scene = loaded.compile(arguments.scene.build);
    loaded.description = {};

    RenderSession session(*scene, loaded.settings);
    const Ending ending = add_samples(session, loaded.device->info().name);

    const RunReport run = session.report();
    Darkroom darkroom(session);
    arguments.pictures.write(
        arguments.images, darkroom,
        {find_scene(arguments.scene.scene), loaded.settings.seed, run.spp, run.noise.level});
    Json report = report_json(loaded.provenance, loaded.settings);
    report["runs"].push_back(run_json(run));
    report["runs"][0]["stopped_by"] = ending_names.at(size_t(ending));
    report["picture"] = look_json(arguments.pictures.options().look);
    if (arguments.report) write_file(*arguments.report, to_text(report));
    if (arguments.json) print(to_text(report));

    summarize(run, loaded.settings, ending, loaded.device->info().name);
    return ending == Ending::Interrupted ? ExitCode::Interrupted : ExitCode::Done;
}

}  // namespace

void add_render_command(CommandLine& line) {
    const auto arguments = std::make_shared<RenderArguments>();
    Command command = line.add("render", "Render a scene to image files",
                               [arguments, &line] { return render(*arguments, line.quoted()); });
    command.list("-o,--output", "FILE", "Images to write: .png, or linear .exr and .pfm",
                 [arguments](const std::string& text) { arguments->images.emplace_back(text); });
    command.option("--report", "FILE", "Write this run's JSON report",
                   [arguments](const std::string& text) { arguments->report = text; });
    command.flag("--json", "Print that report on stdout", arguments->json);
    arguments->scene.add_to(command, /*scene_required=*/false);
    command.option("--scheduler", "NAME", joined(scheduler_names, ", ") + " (persistent)",
                   [arguments](const std::string& text) {
                       arguments->scene.options.scheduler.kind =
                           SchedulerKind(parse_name(text, scheduler_names));
                   });
    command.group("Scene");
    arguments->scene.add_albedo_scale_to(command);
    add_goal_options(command, arguments->scene.options);
    arguments->pictures.add_to(command);
    command.examples(
        "  rekindle render cornell -o cornell.png\n"
        "  rekindle render model.obj --env sky.exr --noise 1% -o model.png model.exr\n"
        "  rekindle render meeting-room -D albedo=0.8 --scheduler fixed-k --bias 1% -o room.png");
}

}  // namespace rekindle
