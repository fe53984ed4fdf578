// Facts about a scene, a checkpoint or this machine. docs/command-line.md lists the keys.
#pragma once

#include "rekindle/scene.h"

namespace rekindle {

struct Facts {
    std::string summary;  ///< for people
    std::string report;   ///< JSON
};

/// Builds the scene on the CPU, to measure the memory that any device would need for it.
Facts describe_scene(const Scene& scene);

/// Reads and checks the whole file.
Facts describe_checkpoint(const std::filesystem::path& file);

/// This build, and the devices that it can use.
Facts describe_machine();

}  // namespace rekindle
