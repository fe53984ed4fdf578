// Folders of views, with NeRF's transforms.json. docs/views.md gives the conventions.
#pragma once

#include "rekindle/renderer.h"

namespace rekindle {

struct ViewsRequest {
    std::filesystem::path folder;
    ViewOptions views;
    std::string command = {};  ///< for the report
    Paths other_outputs = {};  ///< that the caller will write, and which must not collide
};

struct ViewsResult {
    size_t count = 0;
    size_t skipped = 0;   ///< that an earlier run had finished
    size_t finished = 0;  ///< those too; fewer than `count` if it was cancelled
    std::string summary;  ///< for people
    std::string report;   ///< JSON
};

/// Throws the `InputError` that `render_views` would for the list, with no scene loaded.
void check_views(const ViewOptions& views);

/// Renders the views that the folder lacks. A team renders each view together.
ViewsResult render_views(Renderer& renderer, const Scene& scene, const Options& options,
                         const ViewsRequest& request, const Observer& observer = {});

}  // namespace rekindle
