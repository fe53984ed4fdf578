#include "cli/merge_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/checkpointer.h"
#include "cli/terminal.h"
#include "output/checkpoint_file.h"
#include "output/file.h"
#include "report/report.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

struct MergeArguments {
    Paths inputs;
    Paths images;
    PictureArguments pictures;
    std::optional<fs::path> checkpoint;
    ReportArguments report;
};

void complete(MergeArguments& arguments) {
    Paths& images = arguments.images;
    if (arguments.inputs.empty()) {  // -o takes every word up to the next option
        const auto first = std::ranges::find_if_not(images, is_image_name);
        arguments.inputs.assign(first, images.end());
        images.erase(first, images.end());
    }
    if (arguments.inputs.empty() ||
        (images.empty() && !arguments.checkpoint && !arguments.report.given())) {
        throw OptionError(
            "name the checkpoints and a file to write, as in: rekindle merge part-*.ckpt -o "
            "all.exr");
    }
    if (std::ranges::count(images, ".ckpt", &fs::path::extension) > 0) {
        throw OptionError("-o takes images; to write the sum as a checkpoint, use --checkpoint");
    }
    Paths outputs = arguments.pictures.check(images);
    if (arguments.report.file) outputs.push_back(*arguments.report.file);
    if (arguments.checkpoint) outputs.push_back(*arguments.checkpoint);
    check_outputs(outputs, arguments.inputs);
    if (arguments.checkpoint) {
        require_new_checkpoint(*arguments.checkpoint, "delete it, or choose another name");
    }
}

ExitCode merge(MergeArguments arguments) {
    complete(arguments);
    Merger merger;
    for (const fs::path& file : arguments.inputs) merger.add(file, read_checkpoint(file));
    const std::vector<std::string> gaps = merger.gaps();
    Checkpoint whole = std::move(merger).result();
    const uint32_t samples = whole.position.passes;
    for (const std::string& gap : gaps) warn("there is a gap: " + gap);
    if (samples == 0) throw InputError(arguments.inputs.front(), "there are no samples to merge");
    note_other_estimators("the merge", whole.estimators);

    const std::unique_ptr<Device> device = open_device("cpu");
    Film film(*device, int(whole.film.tiles.width), int(whole.film.tiles.height));
    load_film(film, whole.film);
    whole.noise = NoiseMeter(film).measure(film).level;
    if (arguments.checkpoint) write_file(*arguments.checkpoint, encode_checkpoint(whole));
    PostProcessor post_processor(film);
    if (!whole.film.coverage.empty()) post_processor.set_coverage(coverage_of(whole.film));
    arguments.pictures.write(arguments.images, post_processor,
                             {whole.scene_name, whole.seed, samples, whole.noise});

    arguments.report.write(to_text({{"schema", 1},
                                    {"spp", samples},
                                    {"noise", whole.noise ? Json(*whole.noise) : Json(nullptr)},
                                    {"rejected_samples", whole.film.rejected},
                                    {"gaps", gaps}}));
    if (whole.film.rejected > 0) {
        warn(fmt::format("{} samples were out of range, and count as black", whole.film.rejected));
    }
    note(fmt::format("merged {} spp of {}{}", samples, whole.scene_name,
                     whole.noise ? ", noise " + percent(*whole.noise) : ""));
    return ExitCode::Done;
}

}  // namespace

void add_merge_command(CommandLine& line) {
    using Text = const std::string&;
    const auto arguments = std::make_shared<MergeArguments>();
    Command command = line.add("merge", "Join the checkpoints of a render's parts into images",
                               [arguments] { return merge(*arguments); });
    command.list("CHECKPOINT", "FILE", "One or more, in any order",
                 [arguments](Text text) { arguments->inputs.emplace_back(text); });
    command.list("-o,--output", "FILE", "Images to write: .png, or linear .exr and .pfm",
                 [arguments](Text text) { arguments->images.emplace_back(text); });
    command.option("--checkpoint", "FILE", "Write the sum, to resume it or to merge it again",
                   [arguments](Text text) { arguments->checkpoint = text; });
    arguments->report.add_to(command);
    arguments->pictures.add_to(command, /*has_scene=*/false);
    command.examples(
        "  rekindle merge part-*.ckpt -o room.exr room.png\n"
        "  rekindle merge running.ckpt -o preview.png");
}

}  // namespace rekindle
