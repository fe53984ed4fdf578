#include "dataset/asset_folder.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "dataset/transforms_file.h"
#include "import/files.h"
#include "import/text.h"
#include "output/collisions.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// Names the files that the asset refers to, so that the next run can tell without loading it
/// whether it has changed. It is written last, and the record has the asset's hash for it.
constexpr const char* inputs_name = "rekindle-inputs.txt";
constexpr std::string_view inputs_heading = "rekindle inputs 1\n";

std::string inputs_text(const SceneDescription& scene) {
    std::vector<std::string> names;
    const fs::path folder = fs::absolute(scene.file).parent_path();
    for (const fs::path& file : scene.files) {
        if (file != scene.file) names.push_back(fs::absolute(file).lexically_relative(folder));
    }
    std::ranges::sort(names);
    std::string text(inputs_heading);
    for (const std::string& name : names) text += name + "\n";
    return text;
}

bool lies_in(const View& view, const std::string& split) {
    return view.name.starts_with(split + "/");
}

}  // namespace

AssetFolder::AssetFolder(const fs::path& data_set, const NamedAsset& asset, const Recipe& recipe,
                         const std::string& sky_hash)
    : path_(data_set / asset.folder),
      asset_(find_scene(asset.file)),
      identity_(recipe.identity()),
      views_(recipe.views(asset.folder)),
      lists_{"transforms.json"} {
    identity_["the sky"] = sky_hash;
    identity_["the folder"] = asset.folder;
    if (recipe.has_splits()) {
        for (const std::string split : split_names) {
            lists_.emplace_back("transforms_" + split + ".json");
        }
    }
    const fs::file_status status = fs::symlink_status(path_);
    if (!fs::exists(status)) return;
    if (!fs::is_directory(status)) {
        throw InputError(path_, "it is a file or a link, where the asset's folder belongs");
    }
    lock_.emplace(path_);
    folder_.emplace(path_);
}

std::string AssetFolder::source_of(const std::string& inputs) const {
    const auto hash_if_there = [](const fs::path& file) {
        std::error_code ignored;
        return fs::is_regular_file(file, ignored) ? hash_file(file) : "missing";
    };
    Identity identity = identity_;
    identity["the asset"] = hash_if_there(asset_);
    for (const std::string_view name : split(inputs, "\n")) {
        identity["its files"] += hash_if_there(asset_.parent_path() / name);
    }
    return hash_of(identity);
}

bool AssetFolder::has_list(const fs::path& list) const { return folder_->has_any({&list, 1}); }

bool AssetFolder::is_finished() {
    const Paths last{inputs_name};
    if (!folder_ || !folder_->has_any(last) || fs::is_empty(path_ / inputs_name)) return false;
    const std::string source = source_of(read_file(path_ / inputs_name));
    const bool finished =
        folder_->is_finished(last, source) &&
        std::ranges::all_of(lists_, [&](const fs::path& list) { return has_list(list); }) &&
        std::ranges::all_of(views_, [&](const PlannedView& view) {
            return folder_->is_finished(view.files, source);
        });
    if (finished) folder_->tidy();
    return finished;
}

void AssetFolder::open(const SceneDescription& scene, Paths inputs) {
    inputs_ = inputs_text(scene);
    source_ = source_of(inputs_);
    if (!lock_) {
        lock_.emplace(path_);
        folder_.emplace(path_);
    }
    const bool unchanged = folder_->is_finished(Paths{inputs_name}, source_);
    for (const fs::path& list : lists_) {
        if (unchanged && has_list(list)) continue;
        if (folder_->was_edited(list)) {
            throw OptionError((path_ / list).string() +
                              " was edited, and the edits would be lost; move it away");
        }
        missing_lists_.push_back(list);
    }
    Paths wanted = missing_lists_;
    if (!unchanged) wanted.emplace_back(inputs_name);
    for (PlannedView& view : views_) {
        view.finished = folder_->is_finished(view.files, source_);
        if (!view.finished) std::ranges::copy(view.files, std::back_inserter(wanted));
    }

    Paths replaced;
    for (const fs::path& file : wanted) replaced.push_back(path_ / file);
    std::ranges::copy(scene.files, std::back_inserter(inputs));
    require_apart(replaced, inputs, "is one of the inputs");
    folder_->prepare(wanted);
    folder_->claim(wanted);
}

void AssetFolder::write(const PlannedView& view, const std::function<void()>& save) {
    folder_->write(view.files, source_, save);
}

std::string AssetFolder::list_text(size_t list, const Json& more) const {
    std::vector<View> listed;
    for (const PlannedView& planned : views_) {
        if (list > 0 && !lies_in(planned.view, split_names.at(list - 1))) continue;
        View& view = listed.emplace_back(planned.view);
        if (list > 0) view.extension.clear();
    }
    Json top = more;
    if (list == 0 && lists_.size() > 1) {  // nerfstudio's own way to give the splits
        for (const std::string split : split_names) {
            Json& names = top[split + "_filenames"];
            for (const View& view : listed) {
                if (lies_in(view, split)) names.push_back("./" + view.name + view.extension);
            }
        }
    }
    return transforms_text(listed, top);
}

void AssetFolder::finish(const Json& more) {
    for (size_t list = 0; list < lists_.size(); ++list) {
        if (std::ranges::count(missing_lists_, lists_[list]) == 0) continue;
        folder_->write_text(lists_[list], list_text(list, more));
    }
    if (const Paths last{inputs_name}; !folder_->is_finished(last, source_)) {
        folder_->write(last, source_, [&] { write_file(path_ / inputs_name, inputs_); });
    }
    folder_->tidy();
    lock_.reset();
}

}  // namespace rekindle
