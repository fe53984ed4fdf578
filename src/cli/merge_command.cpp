#include <algorithm>

#include "cli/commands.h"
#include "cli/outputs.h"
#include "flags/terminal.h"
#include "rekindle/checkpoints.h"

namespace rekindle {
namespace {

struct MergeArguments {
    Paths inputs;
    OutputArguments outputs;
    RenderRequest request;
};

/// Here "all" means all that a film alone can give.
void add_film_layers(RenderRequest& request, const std::string& text) {
    for (const std::string& word : split_list(text, ',')) {
        RenderRequest named;
        set_option(named, "aov", word);
        const std::vector<Layer>& layers = named.options.layers;
        for (const Layer layer : layers) {
            if (layers.size() > 1 && needs_scene(layer)) continue;
            set_option(request, "aov", layer_names.at(size_t(layer)));
        }
    }
}

ExitCode merge(MergeArguments arguments) {
    auto& [inputs, outputs, request] = arguments;
    Paths& images = outputs.images;
    if (inputs.empty()) {  // -o takes every word up to the next option
        const auto first = std::ranges::find_if_not(images, is_image_name);
        inputs.assign(first, images.end());
        images.erase(first, images.end());
    }
    if (inputs.empty() || (outputs.empty() && !request.options.checkpoint)) {
        throw OptionError(
            "name the checkpoints and a file to write, as in: rekindle merge part-*.ckpt -o "
            "all.exr");
    }
    if (std::ranges::count(images, ".ckpt", &std::filesystem::path::extension) > 0) {
        throw OptionError("-o takes images; to write the sum as a checkpoint, use --checkpoint");
    }
    const Paths files = outputs.files(request.options);
    check_finishing(images, request.options);
    check_outputs(files, inputs, request.options.checkpoint);

    const Result result = merge_checkpoints(inputs, request.options, terminal_observer());
    outputs.write(result, "");
    note(result.summary());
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
    arguments->outputs.add_to(command);
    command.option("--checkpoint", "FILE", "Write the sum, to resume it or to merge it again",
                   [arguments](Text text) { arguments->request.options.checkpoint = text; });
    command.option_groups(arguments->request, {OptionGroup::Finishing},
                          {"aov", "denoise", "denoiser"});
    command.option("--aov", "NAME,...",
                   "EXR layers, or files beside the image: variance, samples, all",
                   [arguments](Text text) { add_film_layers(arguments->request, text); });
    command.examples(
        "  rekindle merge part-*.ckpt -o room.exr room.png\n"
        "  rekindle merge running.ckpt -o preview.png");
}

}  // namespace rekindle
