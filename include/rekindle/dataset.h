// Many assets, each from many sides. docs/dataset.md gives the files and their conventions.
#pragma once

#include "rekindle/option_table.h"
#include "rekindle/renderer.h"

namespace rekindle {

struct DatasetRequest {
    Paths assets;
    std::filesystem::path folder;
    /// Each asset takes one of these images as its sky, by the seed. With none, and no
    /// `render.load.sky_map`, it keeps its own light.
    Paths skies = {};
    /// Its `scene` is not used, and of its `views` only the formats. Assets are always normalized
    /// and transparent.
    RenderRequest render = {};
    std::string command = {};  ///< for the report
    Paths other_inputs = {};   ///< that the caller has read, and which must not be replaced
    Paths other_outputs = {};  ///< that the caller will write, and which must not collide

    /// Processes that share the assets as they become free. All must make the same request.
    const Team* team = &Team::alone();
    /// A team's counter: 0, 1, 2 and so on, each to one caller. One thread at a time calls it.
    std::function<size_t()> take_number = {};
};

/// A line of the index.
struct AssetOutcome {
    std::string asset;                      ///< as it was given
    std::string folder;                     ///< within the data set's
    std::optional<std::string> error = {};  ///< why it could not be used
    std::vector<std::string> warnings = {};
};

struct DatasetResult {
    size_t count = 0;    ///< of this shard's assets
    size_t skipped = 0;  ///< that an earlier run had finished
    size_t failed = 0;
    /// Those too, in the order of their folders; fewer than `count` if it was cancelled.
    std::vector<AssetOutcome> assets;
    std::string summary;  ///< for people
    std::string report;   ///< JSON
};

/// The assets that a text file names, one on each line. Blank lines and those that begin with # are
/// skipped. A relative name counts from the current folder, or else from the file's. Throws
/// `InputError`.
Paths read_asset_list(const std::filesystem::path& file);

/// Renders what the folder lacks, on threads and renderers of its own. An asset that cannot be used
/// is recorded, and the others go on. It throws `OptionError` for a bad request, `InputError` for a
/// bad sky, `DeviceError`, and an `Error` if another run has the folder or it cannot be written.
DatasetResult render_dataset(const DatasetRequest& request, const Observer& observer = {});

}  // namespace rekindle
