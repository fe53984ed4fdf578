#include "cli/view_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "cli/values.h"
#include "output/file.h"

namespace rekindle {
namespace {

using Text = const std::string&;

SchedulerKind parse_scheduler(Text text) {
    return SchedulerKind(parse_name(text, scheduler_names));
}

void add_window_options(Command& command, ViewArguments& arguments) {
    command.group("Window");
    command.flag("--race", "Start with two schedulers side by side", arguments.race);
    command.option("--schedulers", "LEFT,RIGHT", "Race these two (fixed-k,regen)", [&](Text text) {
        const std::vector<std::string> names = split(text, ',');
        if (names.size() != 2) throw OptionError("'" + text + "' is not two schedulers");
        arguments.racers = {parse_scheduler(names[0]), parse_scheduler(names[1])};
    });
    command.option(
        "--window", "WxH", "The window's size (--size, else as last time)", [&](Text text) {
            const ImageSize size = parse_size(text);
            if (size.width < smallest_window.width || size.height < smallest_window.height) {
                throw OptionError(fmt::format("'{}' is below the least size of {}x{}", text,
                                              smallest_window.width, smallest_window.height));
            }
            arguments.window = size;
        });
    command.flag("--orbit", "Swing the camera to and fro", arguments.orbit);
    command.option("--frames", "N", "Draw N frames that show new samples, then exit",
                   [&](Text text) { arguments.frames = parse_integer(text, 1, INT32_MAX); });
    command.option("--screenshot", "FILE", "Save the whole window as a PNG before exiting",
                   [&](Text text) { arguments.screenshot = text; });
    command.flag("--json", "Print the report, with frame rates, before exiting", arguments.json);
}

void check(const ViewArguments& arguments) {
    if (arguments.scene.options.crop) {
        throw OptionError("--crop: the viewer shows the whole image; crop with `render`");
    }
    if (arguments.picture.chosen.layers.size() > 1) {
        throw OptionError("--aov: the viewer shows one layer at a time");
    }
    if (!arguments.screenshot) return;
    if (image_format(*arguments.screenshot) != ImageFormat::Png) {
        throw OptionError("--screenshot: " + arguments.screenshot->string() + " must end in .png");
    }
    require_writable(*arguments.screenshot);
}

}  // namespace

void add_view_command(CommandLine& line, std::function<ExitCode(const ViewArguments&)> run) {
    const auto arguments = std::make_shared<ViewArguments>();
    arguments->scene.scene = "meeting-room";
    Command command = line.add("view", "Watch a scene render, and its threads die and be reborn",
                               [arguments, view = std::move(run)] {
                                   check(*arguments);
                                   return view(*arguments);
                               });
    add_window_options(command, *arguments);
    arguments->scene.add_to(command, /*scene_required=*/false);
    command.option("--scheduler", "NAME", joined(scheduler_names, ", ") + " (persistent)",
                   [arguments](Text text) {
                       arguments->scene.options.scheduler.kind = parse_scheduler(text);
                   });
    command.group("Scene");
    arguments->scene.add_albedo_scale_to(command);
    add_goal_options(command, arguments->scene.options);
    arguments->picture.add_to(command);
    command.examples(
        "  rekindle view\n"
        "  rekindle view meeting-room --race --fixed-k 4\n"
        "  rekindle view model.obj --env sky.exr --size 1920x1080");
}

void refuse_without_display(const std::string& cause) {
    throw DeviceError(cause + "; `rekindle render SCENE -o image.png` needs no display");
}

void start_viewer(char** argv) {
    const auto is_set = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value != nullptr && *value != 0;
    };
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        refuse_without_display("there is no display, since DISPLAY is not set");
    }
    std::string viewer =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("rekindle-view");
    argv[0] = viewer.data();
    ::execv(argv[0], argv);
    refuse_without_display(errno == ENOENT
                               ? "this build has no viewer, which needs GLFW, GLAD and Dear ImGui"
                               : fmt::format("cannot start {}: {}", viewer, std::strerror(errno)));
}

}  // namespace rekindle
