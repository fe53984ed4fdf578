#include "api/view_plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "dataset/transforms_file.h"
#include "output/collisions.h"
#include "rekindle/error.h"
#include "render/identity.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// How far the list of views may lag behind the images, should the process be killed.
constexpr double listing_seconds = 10;

/// Adds what changes a view's files but is no part of the estimator.
Identity with_look(Identity identity, const RenderSettings& settings) {
    const Options& options = settings.given;
    const Look look = options.look();
    std::string& text = identity["look"] =
        fmt::format("{} {} {} {}", tone_map_names.at(size_t(look.tone_map)), look.exposure,
                    look.auto_exposure, denoiser_names.at(size_t(look.denoiser)));
    for (const Layer layer : options.layers) text += layer_names.at(size_t(layer));
    if (settings.scheduler.kind->cuts_off) {
        identity["fixed-k"] = fmt::format("{} {}", settings.fixed_k.value_or(0), settings.bias);
    }
    return identity;
}

/// The splits of a data set, such as transforms_train.json, can share a folder. The input may lie
/// there too, and stays as it is.
fs::path transforms_name(const ViewOptions& views, const fs::path& folder) {
    const fs::path own = views.file.value_or("").filename();
    fs::path name = own.string().starts_with("transforms") ? own : "transforms.json";
    if (!views.file || !same_file(*views.file, folder / name)) return name;
    return name.stem().concat("_rendered.json");
}

void refuse_collisions(const std::vector<PlannedView>& views, const fs::path& list,
                       const ViewOptions& arguments) {
    std::map<fs::path, std::string> owners{{list, "the list of views"},
                                           {ViewFolder::record_name, "the record of views"}};
    const auto refuse = [&](const std::string& a, const std::string& b, const fs::path& file) {
        throw InputError(arguments.file.value_or("`turntable`"),
                         fmt::format("{} and {} would both write {}", a, b, file.string()));
    };
    for (size_t index = 0; index < views.size(); ++index) {
        const std::string frame = fmt::format("frames[{}]", index);
        for (const fs::path& file : views[index].files) {
            if (!owners.emplace(file, frame).second) refuse(owners[file], frame, file);
        }
    }
    for (const auto& [file, owner] : owners) {
        for (fs::path folder = file.parent_path(); !folder.empty(); folder = folder.parent_path()) {
            if (owners.contains(folder)) refuse(owners.at(folder), owner, folder);
        }
    }
}

}  // namespace

ViewPlan::ViewPlan(const ViewsRequest& request, const std::vector<View>& views, const Scene& scene,
                   const RenderSettings& base, const Team& team, const Messages& messages)
    : path_(request.folder),
      list_(transforms_name(request.views, path_)),
      names_(names_json(scene, base.given.layers)) {
    const Identity common = with_look(with_goal(identify_scene(scene), base), base);
    std::string sources;
    for (const View& view : views) {
        PlannedView& planned =
            views_.emplace_back(plan_view(view, request.views.formats, base.given.layers));
        planned.source = hash_of(identify(common, settings_for(view, base), base.max_depth));
        sources += planned.source;
    }
    const std::string all_views = hash_of({{"views", sources}});
    for (PlannedView& planned : views_) {
        if (!needs_common_exposure(base.given, planned)) continue;
        planned.source = hash_of({{"view", planned.source}, {"exposed with", all_views}});
    }
    refuse_collisions(views_, list_, request.views);
    require_same_work(team, {{"views", sources}});

    if (team.is_root()) open_folder(request, scene, messages);
    std::string finished;
    for (const PlannedView& planned : views_) finished += planned.finished ? 'y' : 'n';
    team.broadcast(finished);
    for (size_t i = 0; i < views_.size(); ++i) views_[i].finished = finished[i] == 'y';
}

void ViewPlan::open_folder(const ViewsRequest& request, const Scene& scene,
                           const Messages& messages) {
    if (path_.empty()) throw OptionError("the name of the views' folder is empty");
    lock_.emplace(path_);
    folder_.emplace(path_);
    Paths wanted;
    Paths inputs = scene.description().files;
    if (request.views.file) inputs.push_back(*request.views.file);
    Paths taken = inputs;
    taken.insert(taken.end(), {path_ / list_, path_ / ViewFolder::record_name});
    size_t stale = 0;
    for (PlannedView& planned : views_) {
        planned.finished = folder_->is_finished(planned.files, planned.source);
        if (!planned.finished && folder_->has_any(planned.files)) ++stale;
        for (const fs::path& file : planned.files) {
            if (!planned.finished) wanted.push_back(file);
            taken.push_back(path_ / file);
        }
    }
    list_is_edited_ = folder_->was_edited(list_);
    if (list_is_edited_ && !wanted.empty()) {
        throw OptionError((path_ / list_).string() +
                          " was edited, and the edits would be lost; move it away");
    }
    wanted.push_back(list_);
    Paths replaced;
    for (const fs::path& file : wanted) replaced.push_back(path_ / file);
    require_apart(replaced, inputs, "is one of the inputs");
    check_outputs(request.other_outputs, taken);
    folder_->prepare(wanted);
    if (stale > 0) messages.note(fmt::format("replacing {} views that an earlier run made", stale));
}

size_t ViewPlan::finished_count() const {
    return std::ranges::count(views_, true, &PlannedView::finished);
}

void ViewPlan::finish(size_t index, const std::shared_ptr<const Result::Data>& image,
                      const Observer& observer) {
    PlannedView& planned = views_[index];
    if (folder_) {
        folder_->write(planned.files, planned.source,
                       [&] { save_view(image, planned, path_, observer); });
    }
    planned.finished = true;
    if (!since_listing_ || since_listing_->seconds() > listing_seconds) write_transforms();
}

void ViewPlan::write_transforms() {
    if (!folder_ || list_is_edited_ || finished_count() == 0) return;
    std::vector<View> finished;
    for (const PlannedView& planned : views_) {
        if (planned.finished) finished.push_back(planned.view);
    }
    folder_->write_text(list_, transforms_text(finished, names_));
    since_listing_.emplace();
}

}  // namespace rekindle
