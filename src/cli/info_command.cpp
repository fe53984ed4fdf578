#include "cli/info_command.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/checkpoint_facts.h"
#include "cli/loaded_scene.h"
#include "cli/scene_facts.h"
#include "cli/terminal.h"
#include "rekindle/version.h"

namespace rekindle {
namespace {

struct InfoArguments {
    std::optional<std::string> file;
    ImportOptions import;
    bool json = false;
};

/// The viewer and MPI are programs of their own, which a build may lack.
bool has_program(const char* name) {
    return exists(std::filesystem::read_symlink("/proc/self/exe").replace_filename(name));
}

Json machine_facts() {
    constexpr int most_gpus = 16;
    Json devices = Json::array();
    const auto add = [&](const std::string& id) {
        const DeviceInfo info = open_device(id)->info();
        devices.push_back({{"id", id}, {"name", info.name}, {"processors", info.processors}});
    };
    add("cpu");
    Json why_no_gpu;
    for (int ordinal = 0; ordinal < most_gpus; ++ordinal) {
        try {
            add(fmt::format("cuda:{}", ordinal));
        } catch (const DeviceError& error) {
            if (ordinal == 0) why_no_gpu = error.what();
        }
    }
    const bool cuda = std::string_view(build_description()).find("no CUDA") == std::string::npos;
    return {{"build", build_description()},
            {"features",
             {{"cuda", cuda},
              {"viewer", has_program("rekindle-view")},
              {"mpi", has_program("rekindle-mpi")}}},
            {"devices", devices},
            {"why_no_gpu", devices.size() > 1 ? Json() : why_no_gpu}};
}

std::string machine_summary(const Json& facts) {
    std::string text = summary_line("version", version()) + summary_line("build", facts["build"]);
    for (const auto& [name, present] : facts["features"].items()) {
        text += summary_line("with " + name, present ? "yes" : "no");
    }
    for (const Json& device : facts["devices"]) {
        text += summary_line("device", device.value("id", "") + ", " + device.value("name", ""));
    }
    if (!facts["why_no_gpu"].is_null()) text += summary_line("no GPU", facts["why_no_gpu"]);
    return text;
}

ExitCode info(const InfoArguments& arguments) {
    Json report{{"schema", 1}, {"version", version()}};
    std::string summary;
    if (arguments.file && means_checkpoint(*arguments.file)) {
        report["checkpoint"] = checkpoint_facts(*arguments.file);
        summary = checkpoint_summary(report["checkpoint"]);
    } else if (arguments.file) {
        report["scene"] = scene_facts(load_scene(find_scene(*arguments.file), arguments.import));
        summary = scene_summary(report["scene"]);
    } else {
        if (!arguments.import.defines.empty()) throw OptionError("-D needs a scene");
        report.update(machine_facts());
        summary = machine_summary(report);
    }
    print(arguments.json ? to_text(report) : summary);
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
    add_define_option(command, arguments->import);
    command.flag("--json", "Print it as JSON", arguments->json);
    command.examples("  rekindle info\n  rekindle info model.glb --json");
}

}  // namespace rekindle
