// The files of one view, and how transforms.json names them.
#pragma once

#include "dataset/view.h"
#include "rekindle/files.h"
#include "report/report.h"
#include "scene/names.h"

namespace rekindle {

struct PlannedView {
    View view;
    Paths images;  ///< relative to the folder
    /// Other programs read z and ids from PNG files, so those are written whatever the formats.
    std::vector<std::pair<Layer, std::filesystem::path>> lone_layers = {};
    Paths files = {};         ///< all of those, and the layers beside the images
    std::string source = {};  ///< a hash of all that decides their bytes
    bool finished = false;
};

/// With no formats, the view's own extension decides.
PlannedView plan_view(const View& view, const std::vector<std::string>& formats,
                      const std::vector<Layer>& layers);

/// Adds "object_names" or "material_names", which have a name for each id.
void add_names(Json& json, Layer layer, const Names& names);
/// Those tables, for the layers among these that have ids.
Json names_json(const Scene& scene, const std::vector<Layer>& layers);

}  // namespace rekindle
