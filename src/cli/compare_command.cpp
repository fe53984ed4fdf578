#include "cli/compare_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "cli/loaded_scene.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "import/bitmap_file.h"
#include "report/compare/folder.h"
#include "report/compare/json.h"
#include "report/compare/tables.h"

namespace rekindle {
namespace {

constexpr int max_repeats = 1000;
constexpr size_t max_albedo_scales = 32;

struct CompareArguments {
    SceneArguments scene;
    ComparisonOptions options;
    std::filesystem::path folder;
    std::optional<std::filesystem::path> reference;
    bool json = false;
};

std::vector<SchedulerKind> parse_schedulers(const std::string& text) {
    std::set<SchedulerKind> kinds;
    for (const std::string& name : split(text, ',')) {
        kinds.insert(SchedulerKind(parse_name(name, scheduler_names)));
    }
    return {kinds.begin(), kinds.end()};
}

std::vector<double> parse_scales(const std::string& text) {
    std::set<double> scales;
    for (const std::string& part : split(text, ',')) scales.insert(parse_albedo_scale(part));
    if (scales.size() > max_albedo_scales) {
        throw OptionError(fmt::format("give at most {} scales", max_albedo_scales));
    }
    return {scales.begin(), scales.end()};
}

/// Lowers the samples until a run is affordable. If that leaves few and the user named no size, it
/// halves the image first. The command in the report gets the options that say so.
void fit_to_device(LoadedScene& loaded, const CompiledScene& scene, Options options) {
    constexpr uint64_t wanted_spp = 8;
    constexpr int least_side = 160;
    const uint64_t paths = affordable_paths(scene, loaded.settings);
    RenderSettings& settings = loaded.settings;
    const bool size_is_free = !options.size && !options.crop;
    while (size_is_free && paths < wanted_spp * settings.pixel_count() &&
           std::max(settings.size.width, settings.size.height) >= 2 * least_side) {
        options.size = {(settings.size.width + 1) / 2, (settings.size.height + 1) / 2};
        settings = resolve_settings(loaded.description, options);
    }
    const uint64_t least_spp = size_is_free ? wanted_spp / 2 : 1;
    const uint64_t spp = std::max(std::bit_floor(paths / settings.pixel_count()), least_spp);
    settings.spp = uint32_t(std::min<uint64_t>(spp, settings.spp));

    std::string chosen = fmt::format("--spp {}", settings.spp);
    if (size_is_free && options.size) {
        chosen += fmt::format(" --size {}x{}", settings.size.width, settings.size.height);
    }
    note(fmt::format("took {} to suit this device", chosen));
    loaded.provenance.command.insert(std::string_view("rekindle compare ").size(), chosen + " ");
}

Comparison measure(LoadedScene& loaded, std::unique_ptr<CompiledScene> scene,
                   const ComparisonOptions& options) {
    std::string last_stage;
    const auto progress = [&](const std::string& stage, double done) {
        if (stage != last_stage) {
            last_stage = stage;
            note(fmt::format("[{:2.0f}%] {}", 100 * done, stage));
        }
        return !interrupted();
    };
    const auto compile = [&](const SceneOptions& scaled) {
        return std::make_unique<CompiledScene>(*loaded.device, loaded.description, scaled);
    };
    catch_interrupts();
    return compare_schedulers(std::move(scene), loaded.settings, options, {compile, progress});
}

std::string summary(const Provenance& provenance, const Comparison& comparison) {
    std::string text = compare::conditions(provenance, comparison.settings) + "\n\n" +
                       to_text(compare::summary_table(comparison.own)) + "\n";
    if (!comparison.sweep.empty()) text += to_text(compare::sweep_table(comparison.sweep)) + "\n";
    text += compare::finding(comparison.own) + "\n";
    for (const std::string& line : compare::further_findings(comparison)) text += line + "\n";
    return text;
}

/// The image takes the reference's size, unless the user gave one.
void read_reference(CompareArguments& arguments, const std::filesystem::path& file) {
    const Image& image = arguments.options.reference.emplace(read_image(file));
    if (file.extension() == ".png") {
        warn(
            "--reference: a PNG clips and rounds the light, which counts as error; use EXR or PFM");
    }
    Options& options = arguments.scene.options;
    if (!options.size && !options.crop) options.size = {image.width, image.height};
}

void require_same_size(const std::filesystem::path& file, const Image& reference,
                       const Crop& crop) {
    if (reference.width == crop.width && reference.height == crop.height) return;
    throw InputError(file, fmt::format("the reference is {}x{}, but the image is {}x{}",
                                       reference.width, reference.height, crop.width, crop.height));
}

ExitCode run_compare(CompareArguments arguments, const std::string& command) {
    if (arguments.folder.empty()) throw OptionError("name a folder to write, such as -o report");
    if (arguments.reference) read_reference(arguments, *arguments.reference);
    LoadedScene loaded(arguments.scene, command);
    if (arguments.reference && arguments.options.reference) {
        require_same_size(*arguments.reference, *arguments.options.reference, loaded.settings.crop);
    }
    compare::prepare_folder(arguments.folder);
    std::unique_ptr<CompiledScene> scene = loaded.compile();
    if (!arguments.scene.options.spp) fit_to_device(loaded, *scene, arguments.scene.options);

    const Comparison comparison = measure(loaded, std::move(scene), arguments.options);
    if (comparison.own.measurements.empty()) {
        note("interrupted before any scheduler was measured, so nothing was written");
        return ExitCode::Interrupted;
    }
    if (comparison.own.measurements.back().curve.back().true_error == 0.0) {
        warn(
            "--reference holds the very samples that were measured; render it with another --seed");
    }
    compare::write_folder(arguments.folder, loaded.provenance, comparison);
    print(arguments.json ? compare::report_text(loaded.provenance, comparison)
                         : summary(loaded.provenance, comparison));
    note(fmt::format("{}wrote {}", comparison.interrupted ? "interrupted: " : "",
                     (arguments.folder / "index.html").string()));
    return comparison.interrupted ? ExitCode::Interrupted : ExitCode::Done;
}

}  // namespace

void add_compare_command(CommandLine& line) {
    using Text = const std::string&;
    const auto arguments = std::make_shared<CompareArguments>();
    arguments->options.schedulers = parse_schedulers(joined(scheduler_names, ","));
    Command command =
        line.add("compare", "Measure the schedulers, and write a thread-utilization report",
                 [arguments, &line] { return run_compare(*arguments, line.quoted()); });
    command.option("-o,--output", "DIR", "Folder for index.html, report.json, plots and tables",
                   [arguments](Text text) { arguments->folder = text; });
    command.option(
        "--schedulers", "A,B", "Some of " + joined(scheduler_names, ", ") + " (all)",
        [arguments](Text text) { arguments->options.schedulers = parse_schedulers(text); });
    command.option(
        "--albedo-scale", "X,Y", "Also measure with the albedos multiplied by these",
        [arguments](Text text) { arguments->options.albedo_scales = parse_scales(text); });
    command.option("--repeats", "N", "Timed runs of each scheduler (3)", [arguments](Text text) {
        arguments->options.repeats = parse_integer(text, 1, max_repeats);
    });
    command.option("--reference", "FILE",
                   "A converged .exr or .pfm from another seed, for true error against time",
                   [arguments](Text text) { arguments->reference = text; });
    command.flag("--json", "Print report.json on stdout in place of the table", arguments->json);
    arguments->scene.add_to(command);
    command.examples(
        "  rekindle compare meeting-room -o report\n"
        "  rekindle compare cornell --schedulers fixed-k,regen --albedo-scale 0.5,1,1.3 -o report\n"
        "Without --spp, compare lowers the samples, and then the size, to suit the device.");
}

}  // namespace rekindle
