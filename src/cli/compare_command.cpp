#include <fmt/format.h>

#include <set>
#include <utility>

#include "cli/commands.h"
#include "cli/loading.h"
#include "cli/outputs.h"
#include "flags/terminal.h"
#include "rekindle/measure.h"

namespace rekindle {
namespace {

constexpr int max_repeats = 1000;
constexpr size_t max_albedo_scales = 32;

struct CompareArguments {
    RenderRequest request;
    ComparisonRequest comparison;
    bool json = false;
};

std::vector<std::string> parse_schedulers(const std::string& text) {
    std::vector<std::string> names = split_list(text, ',');
    for (const std::string& name : names) scheduler_named(name);
    return names;
}

std::vector<double> parse_scales(const std::string& text) {
    std::set<double> scales;
    for (const std::string& part : split_list(text, ',')) scales.insert(parse_albedo_scale(part));
    if (scales.size() > max_albedo_scales) {
        throw OptionError(fmt::format("give at most {} scales", max_albedo_scales));
    }
    return {scales.begin(), scales.end()};
}

/// The image takes the reference's size, unless the user gave one.
void read_reference(ComparisonRequest& comparison, Options& options) {
    const Image& image = comparison.reference.emplace(read_image(comparison.reference_file));
    if (comparison.reference_file.extension() == ".png") {
        warn(
            "--reference: a PNG clips and rounds the light, which counts as error; use EXR or PFM");
    }
    if (!options.size && !options.crop) options.size = {image.width, image.height};
}

/// The command in the report gets the options that were chosen.
void fit_to_device(SceneAndRenderer& loaded, Options& options, std::string& command) {
    const Options fitted = affordable_options(loaded.renderer, loaded.scene, options);
    std::string chosen = fmt::format("--spp {}", *fitted.spp);
    if (fitted.size != options.size) {
        chosen += fmt::format(" --size {}x{}", fitted.size->width, fitted.size->height);
    }
    note(fmt::format("took {} to suit this device", chosen));
    command.insert(std::string_view("rekindle compare ").size(), chosen + " ");
    options = fitted;
}

ExitCode run_compare(CompareArguments arguments, const std::string& command) {
    RenderRequest& request = arguments.request;
    ComparisonRequest& comparison = arguments.comparison;
    if (comparison.folder.empty()) throw OptionError("name a folder to write, such as -o report");
    if (!comparison.reference_file.empty()) read_reference(comparison, request.options);
    SceneAndRenderer loaded = load(request);
    prepare(loaded, request.options);
    comparison.command = command;
    if (!request.options.spp) fit_to_device(loaded, request.options, comparison.command);

    Observer observer = terminal_observer();
    observer.progress = [last_stage = std::string()](const Progress& progress) mutable {
        if (std::exchange(last_stage, progress.stage) == progress.stage) return;
        note(fmt::format("[{:2.0f}%] {}", 100 * progress.done.value_or(0), progress.stage));
    };
    catch_interrupts();
    const auto show = [&](const auto& told) { print(arguments.json ? told.report : told.summary); };
    const auto measure = [&] {
        return compare_schedulers(loaded.renderer, loaded.scene, request.options, comparison,
                                  observer);
    };
    const ComparisonResult result = salvaging(measure, show);
    if (result.runs.empty()) {
        note("interrupted before any scheduler was measured, so nothing was written");
        return ExitCode::Interrupted;
    }
    show(result);
    note(fmt::format("{}wrote {}", result.interrupted ? "interrupted: " : "",
                     (comparison.folder / "index.html").string()));
    return result.interrupted ? ExitCode::Interrupted : ExitCode::Done;
}

}  // namespace

void add_compare_command(CommandLine& line) {
    using Text = const std::string&;
    const auto arguments = std::make_shared<CompareArguments>();
    Command command =
        line.add("compare", "Measure the schedulers, and write a thread-utilization report",
                 [arguments, &line] { return run_compare(*arguments, line.quoted()); });
    command.option("-o,--output", "DIR", "Folder for index.html, report.json, plots and tables",
                   [arguments](Text text) { arguments->comparison.folder = text; });
    command.option(
        "--schedulers", "A,B", fmt::format("Some of {} (all)", fmt::join(scheduler_names(), ", ")),
        [arguments](Text text) { arguments->comparison.schedulers = parse_schedulers(text); });
    command.option(
        "--albedo-scale", "X,Y", "Also measure with the albedos multiplied by these",
        [arguments](Text text) { arguments->comparison.albedo_scales = parse_scales(text); });
    command.option("--repeats", "N", "Timed runs of each scheduler (3)", [arguments](Text text) {
        arguments->comparison.repeats = parse_integer(text, 1, max_repeats);
    });
    command.option("--reference", "FILE",
                   "A converged .exr or .pfm from another seed, for true error against time",
                   [arguments](Text text) { arguments->comparison.reference_file = text; });
    command.flag("--json", "Print report.json on stdout in place of the table", arguments->json);
    command.named_options(arguments->request, {"spp"});
    command.scene(arguments->request);
    using Group = OptionGroup;
    command.option_groups(
        arguments->request,
        {Group::Image, Group::Scene, Group::Camera, Group::Device, Group::Scheduling},
        {"albedo_scale", "scheduler"});
    command.examples(
        "  rekindle compare meeting-room -o report\n"
        "  rekindle compare cornell --schedulers fixed-k,regen --albedo-scale 0.5,1,1.3 -o report\n"
        "Without --spp, compare lowers the samples, and then the size, to suit the device.");
}

}  // namespace rekindle
