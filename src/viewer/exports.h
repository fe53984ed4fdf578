// What leaves the viewer. The race must be sharp, and each of its sides gets a file or a command.
#pragma once

#include "viewer/race.h"

namespace rekindle::viewer {

/// One line for each side, which writes the image that `save_images` would.
std::string render_commands(Race& race, const Request& request, const std::filesystem::path& image);

/// These never replace a file, but number the new one. They return the names that they took.
Paths save_images(Race& race, const Request& request, const std::filesystem::path& image);
std::filesystem::path save_report(const std::string& report, const std::filesystem::path& file);

/// The report of `render`, with a run for each side.
std::string report_of(Race& race, const Request& request);

}  // namespace rekindle::viewer
