#include "flags/view_flags.h"

#include <fmt/core.h>

#include "rekindle/files.h"

namespace rekindle {
namespace {

using Text = const std::string&;

void add_window_options(Command& command, ViewArguments& arguments) {
    command.group("Window");
    command.flag("--race", "Start with two schedulers side by side", arguments.race);
    command.option("--schedulers", "LEFT,RIGHT", "Race these two (fixed-k,regen)", [&](Text text) {
        const std::vector<std::string> names = split_list(text, ',');
        if (names.size() != 2) throw OptionError("'" + text + "' is not two schedulers");
        arguments.racers = {&scheduler_named(names[0]), &scheduler_named(names[1])};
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
    if (arguments.request.options.crop) {
        throw OptionError("--crop: the viewer shows the whole image; crop with `render`");
    }
    if (arguments.request.options.layers.size() > 1) {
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
    arguments->request.scene = "meeting-room";
    Command command = line.add("view", "Watch a scene render, and its threads die and be reborn",
                               [arguments, view = std::move(run)] {
                                   check(*arguments);
                                   return view(*arguments);
                               });
    add_window_options(command, *arguments);
    command.scene(arguments->request, /*required=*/false);
    using Group = OptionGroup;
    command.option_groups(arguments->request,
                          {Group::Image, Group::Stopping, Group::Scene, Group::Camera,
                           Group::Device, Group::Scheduling, Group::Finishing});
    command.examples(
        "  rekindle view\n"
        "  rekindle view meeting-room --race --fixed-k 4\n"
        "  rekindle view model.obj --env sky.exr --size 1920x1080");
}

void refuse_without_display(const std::string& cause) {
    throw DeviceError(cause + "; `rekindle render SCENE -o image.png` needs no display");
}

}  // namespace rekindle
