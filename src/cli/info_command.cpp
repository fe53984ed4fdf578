#include "cli/commands.h"
#include "flags/terminal.h"
#include "rekindle/checkpoints.h"
#include "rekindle/describe.h"

namespace rekindle {
namespace {

struct InfoArguments {
    std::optional<std::filesystem::path> file;
    RenderRequest request;
    bool json = false;
};

Facts facts_for(const InfoArguments& arguments) {
    const auto& [file, request, json] = arguments;
    if (!file) {
        if (!request.load.defines.empty()) throw OptionError("-D needs a scene");
        return describe_machine();
    }
    if (file->extension() == ".ckpt" || is_checkpoint(*file)) return describe_checkpoint(*file);
    return describe_scene(Scene::load(*file, request.load));
}

ExitCode info(const InfoArguments& arguments) {
    const Facts facts = facts_for(arguments);
    print(arguments.json ? facts.report : facts.summary);
    return ExitCode::Done;
}

}  // namespace

void add_info_command(CommandLine& line) {
    const auto arguments = std::make_shared<InfoArguments>();
    Command command =
        line.add("info", "Describe a scene, a checkpoint, or this build and its devices",
                 [arguments] { return info(*arguments); });
    command.positional(
        "SCENE", "A scene file, the name of a bundled scene, or a checkpoint",
        [arguments](const std::string& text) { arguments->file = text; }, false);
    command.named_options(arguments->request, {"defines"});
    command.flag("--json", "Print it as JSON", arguments->json);
    command.examples("  rekindle info\n  rekindle info model.glb --json");
}

}  // namespace rekindle
