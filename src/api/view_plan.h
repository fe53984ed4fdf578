// Which files the views go to, and which of them are there already.
#pragma once

#include "api/view_images.h"
#include "core/stopwatch.h"
#include "dataset/folder_lock.h"
#include "dataset/view_folder.h"
#include "rekindle/views.h"

namespace rekindle {

/// All the ranks of a team have the plan, and rank 0 looks after the folder.
class ViewPlan {
public:
    /// Refuses files that collide or are in the way, and then makes the folders.
    ViewPlan(const ViewsRequest& request, const std::vector<View>& views, const Scene& scene,
             const RenderSettings& base, const Team& team, const Messages& messages);

    const std::vector<PlannedView>& views() const { return views_; }
    size_t finished_count() const;
    /// Has rank 0 save the view's files, and keeps the record and the list of views up to date.
    void finish(size_t index, const std::shared_ptr<const Result::Data>& image,
                const Observer& observer);
    /// Brings the list up to date. If no view is finished, an earlier run's list stays.
    void write_transforms();

private:
    void open_folder(const ViewsRequest& request, const Scene& scene, const Messages& messages);

    std::filesystem::path path_;
    std::vector<PlannedView> views_;
    std::optional<FolderLock> lock_;
    std::optional<ViewFolder> folder_;
    std::filesystem::path list_;  ///< transforms.json, relative to the folder
    Json names_;
    bool list_is_edited_ = false;
    std::optional<Stopwatch> since_listing_;
};

}  // namespace rekindle
