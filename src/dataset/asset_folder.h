// One asset's folder in a data set.
#pragma once

#include "dataset/asset_names.h"
#include "dataset/folder_lock.h"
#include "dataset/recipe.h"
#include "dataset/view_folder.h"

namespace rekindle {

/// The lists come after the images, so a folder that has them all is whole. What is in the way
/// gives an `InputError` or an `OptionError`, and a folder that cannot be written another `Error`.
class AssetFolder {
public:
    /// Locks the folder if it exists, and makes none. `sky_hash` is of the asset's sky, if any.
    AssetFolder(const std::filesystem::path& data_set, const NamedAsset& asset,
                const Recipe& recipe, const std::string& sky_hash);

    const std::filesystem::path& path() const { return path_; }
    const std::vector<PlannedView>& views() const { return views_; }

    /// Whether an earlier run made all of it from the files as they are now. It loads no scene.
    bool is_finished();

    /// Makes the folder, and finds out which views it has. `inputs` must not be replaced, nor may
    /// the scene's files.
    void open(const SceneDescription& scene, Paths inputs);
    /// `save` writes the view's files. Several threads may be in here at once.
    void write(const PlannedView& view, const std::function<void()>& save);
    /// Writes the lists that are missing, with the keys of `more` at their tops.
    void finish(const Json& more);

private:
    /// From the asset's file, and from the lines of rekindle-inputs.txt.
    std::string source_of(const std::string& inputs) const;
    bool has_list(const std::filesystem::path& list) const;
    std::string list_text(size_t list, const Json& more) const;

    std::filesystem::path path_, asset_;
    Identity identity_;
    std::vector<PlannedView> views_;
    Paths lists_;  ///< transforms.json, and then one for each split
    std::optional<FolderLock> lock_;
    std::optional<ViewFolder> folder_;
    std::string inputs_, source_;
    Paths missing_lists_;
};

}  // namespace rekindle
