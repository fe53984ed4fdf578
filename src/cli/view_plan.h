// Which files the views go to, and which of them are there already.
#pragma once

#include "cli/loaded_scene.h"
#include "cli/render_arguments.h"
#include "dataset/view.h"
#include "dataset/view_folder.h"

namespace rekindle {

struct PlannedView {
    View view;
    Paths images;        ///< relative to the folder
    Paths files;         ///< those, and the layers beside them
    std::string source;  ///< a hash of all that decides their bytes
    bool finished = false;
};

/// All the ranks of a team have the plan, and rank 0 looks after the folder.
class ViewPlan {
public:
    /// Refuses files that collide or are in the way, and then claims those that are to be written.
    ViewPlan(const RenderArguments& arguments, const std::vector<View>& views,
             const LoadedScene& loaded, const Team& team);

    const std::vector<PlannedView>& views() const { return views_; }
    size_t finished_count() const;
    void finish(size_t index);

    /// Lists the finished views, unless that would replace the file that they were read from.
    void write_transforms() const;

private:
    void open_folder(const RenderArguments& arguments);

    std::filesystem::path path_;
    std::vector<PlannedView> views_;
    std::optional<ViewFolder> folder_;
    std::optional<std::filesystem::path> transforms_;
};

}  // namespace rekindle
