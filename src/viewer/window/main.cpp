// The program that `rekindle view` starts, with its own arguments.
#include "flags/terminal.h"
#include "viewer/window/app.h"

namespace rekindle::viewer {
namespace {

/// A run of `--frames` is the same for every user. A file that cannot be read is left as it is.
ExitCode view(const ViewArguments& arguments) {
    std::filesystem::path file = arguments.frames > 0 ? "" : preferences_file();
    Preferences preferences;
    try {
        preferences = read_preferences(file);
    } catch (const InputError& error) {
        warn(std::string(error.what()) + "; the viewer neither uses nor changes it");
        file.clear();
    }
    App app(arguments, preferences);
    const ExitCode code = app.run();
    try {
        if (!file.empty()) write_preferences(file, app.preferences());
    } catch (const std::exception& error) {
        warn(std::string("the viewer's settings were not saved: ") + error.what());
    }
    return code;
}

}  // namespace
}  // namespace rekindle::viewer

int main(int argc, char** argv) {
    rekindle::CommandLine line(argc, argv);
    rekindle::add_view_command(line, rekindle::viewer::view);
    return line.run();
}
