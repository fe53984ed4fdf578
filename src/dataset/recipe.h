// What a data set's request makes of one asset: its cameras, its sky and the names of its files.
#pragma once

#include "dataset/view_files.h"
#include "rekindle/dataset.h"
#include "render/identity.h"

namespace rekindle {

inline constexpr std::array<const char*, 3> split_names{"train", "val", "test"};

/// Everything here depends only on the request and on the name of the asset's folder.
class Recipe {
public:
    /// Throws `OptionError` for options that are past a limit or have no place in a data set, and
    /// `InputError` for a sky that is not there.
    explicit Recipe(const DatasetRequest& request);

    /// With the size, the lens and the transparency filled in.
    const Options& options() const { return options_; }
    bool has_splits() const { return dataset_.splits.has_value(); }
    size_t view_count() const;
    const Paths& skies() const { return skies_; }
    /// All that decides the files, apart from the asset and its sky.
    const Identity& identity() const { return identity_; }

    /// Its `sky_map` is the asset's own among the skies.
    LoadOptions load_options(const std::string& folder) const;
    /// The views of a split lie in a folder of its name.
    std::vector<PlannedView> views(const std::string& folder) const;

private:
    /// From 0 to 1, for this asset and purpose.
    double draw(const std::string& folder, const std::string& purpose) const;
    std::vector<Transform> poses(const std::string& folder, const std::string& split,
                                 uint32_t count) const;

    Options options_;
    LoadOptions load_;
    DatasetOptions dataset_;
    std::vector<std::string> formats_;
    Paths skies_;
    Intrinsics lens_;
    double distance_;
    Identity identity_;
};

}  // namespace rekindle
