// What `rekindle render` takes.
#pragma once

#include "cli/named_files.h"
#include "cli/picture_arguments.h"
#include "cli/scene_arguments.h"

namespace rekindle {

struct CheckpointArguments {
    std::optional<std::filesystem::path> file;
    bool resume = false;
    std::optional<double> seconds;  ///< between saves
};

struct DatasetArguments {
    std::optional<std::filesystem::path> file;
    std::optional<uint32_t> turntable;
    std::vector<std::string> extensions;  ///< each with its dot

    bool given() const { return file || turntable; }
};

/// Where a command's JSON report goes.
struct ReportArguments {
    std::optional<std::filesystem::path> file;
    bool print = false;

    void add_to(Command& command);
    bool given() const { return file || print; }
    void write(const std::string& text) const;
};

struct RenderArguments {
    SceneArguments scene;
    Paths images;  ///< with views, the one folder
    PictureArguments pictures;
    ReportArguments report;
    CheckpointArguments checkpoint;
    std::optional<Part> part;
    bool mpi = false;
    DatasetArguments views;

    /// This object must stay where it is until the command has been read.
    void add_to(Command& command);

    /// Finds SCENE if it followed -o, and refuses options that do not go together.
    void complete();
    void warn_of_unused() const;

    /// The files that it names for reading.
    Paths inputs() const;
};

}  // namespace rekindle
