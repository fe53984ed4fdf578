// Gives each asset a folder of its own.
#pragma once

#include "rekindle/dataset.h"

namespace rekindle {

struct NamedAsset {
    std::filesystem::path file;
    std::string folder;
};

/// Each file once, in the order of the folders, whatever the order of `assets`.
///
/// A folder is the file's stem. A hash of the path follows it if another asset has the same stem,
/// or if `earlier` gave that folder to another file that is still there. An asset that `earlier`
/// lists keeps its folder.
std::vector<NamedAsset> name_assets(const Paths& assets, std::span<const AssetOutcome> earlier);

}  // namespace rekindle
