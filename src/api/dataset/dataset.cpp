// The calling thread's part in a data set: the locks, the index, and what the user is told.
#include "rekindle/dataset.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "api/dataset/pipeline.h"
#include "api/run_summary.h"
#include "core/stopwatch.h"
#include "dataset/dataset_index.h"
#include "output/collisions.h"
#include "rekindle/error.h"
#include "rekindle/unsaved.h"
#include "rekindle/version.h"

namespace rekindle {
namespace {

/// How far the index may lag behind the folders, should the process be killed.
constexpr double indexing_seconds = 10;

Json outcomes_json(std::span<const AssetOutcome> outcomes) {
    Json list = Json::array();
    for (const AssetOutcome& outcome : outcomes) {
        list.emplace_back(outcome_json(outcome))["warnings"] = outcome.warnings;
    }
    return list;
}

/// Every rank's text, in the order of the ranks.
std::vector<std::string> gather_texts(const Team& team, const std::string& own) {
    const std::vector<uint64_t> sizes = team.gather(own.size());
    std::vector<size_t> starts{0};
    for (const uint64_t size : sizes) starts.push_back(starts.back() + size / sizeof(uint64_t) + 1);
    std::vector<uint64_t> words(starts.back());
    std::memcpy(&words[starts[team.rank()]], own.data(), own.size());
    team.sum(words);
    std::vector<std::string> texts;
    texts.reserve(sizes.size());
    for (size_t rank = 0; rank < sizes.size(); ++rank) {
        texts.emplace_back(reinterpret_cast<const char*>(&words[starts[rank]]), sizes[rank]);
    }
    return texts;
}

/// Which textures and buffers an asset reads is known only once it is loaded, and those of other
/// shards never are. So any file may be one of them, unless it is a report.
void require_new_or_report(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file) || std::filesystem::is_empty(file)) return;
    const Json contents = Json::parse(std::ifstream(file), nullptr, false);
    if (contents.contains("version") && contents.contains("command")) return;
    throw OptionError(file.string() +
                      " is no report, and an asset may need it; choose another name");
}

class DatasetRun {
public:
    DatasetRun(const DatasetRequest& request, const Observer& observer)
        : request_(request),
          team_(*request.team),
          observer_(observer),
          messages_(observer),
          recipe_(request),
          shard_(request.render.dataset.shard) {}

    DatasetResult run() {
        warn_of_unused(recipe_.options(), messages_);
        choose_assets();
        Pipeline pipeline(request_, recipe_, assets_);
        if (!pipeline.device().why_not_gpu.empty()) messages_.warn(pipeline.device().why_not_gpu);
        if (team_.is_root()) lock_folder();
        team_.gather(0);  // nobody writes before the folder is ours

        pipeline.start();
        std::vector<std::function<void()>> steps;
        for (const std::exception_ptr& failure : watch(pipeline)) {
            steps.emplace_back([failure] { std::rethrow_exception(failure); });
        }
        if (steps.empty() && team_.size() > 1) hear_the_other_ranks();
        conclude(pipeline.device());
        steps.emplace_back([&] { write_index(); });
        try {
            try_each(steps);
        } catch (const Error& error) {
            if (error.code() != ExitCode::Failed) throw;
            throw UnsavedError(error, result_.summary, result_.report);
        }
        return std::move(result_);
    }

private:
    void choose_assets() {
        Identity work = recipe_.identity();
        work["shard"] = shard_name(shard_);
        size_t position = 0;
        for (NamedAsset& asset : name_assets(request_.assets, read_indexes(request_.folder))) {
            work["assets"] += asset.folder + "/";
            if (position++ % shard_.count == shard_.index) {
                assets_.push_back(std::move(asset));
            } else {
                elsewhere_.insert(std::move(asset.folder));
            }
        }
        result_.count = assets_.size();
        require_same_work(team_, work);
    }

    void lock_folder() {
        using Mode = FolderLock::Mode;
        folder_lock_.emplace(request_.folder, shard_.count > 1 ? Mode::Shared : Mode::Alone);
        if (shard_.count > 1) shard_lock_.emplace(request_.folder, Mode::Alone, shard_name(shard_));

        Paths inputs = request_.assets;
        std::ranges::copy(recipe_.skies(), std::back_inserter(inputs));
        std::ranges::copy(request_.other_inputs, std::back_inserter(inputs));
        Paths outputs = request_.other_outputs;
        const std::filesystem::path index = request_.folder / index_name(shard_);
        check_outputs(outputs, {index});
        for (const std::filesystem::path& output : outputs) require_outside_assets(output);
        outputs.push_back(index);
        require_apart(outputs, inputs, "is one of the inputs");
        std::ranges::for_each(request_.other_outputs, require_new_or_report);
    }

    void require_outside_assets(const std::filesystem::path& output) const {
        namespace fs = std::filesystem;
        const fs::path inner = fs::weakly_canonical(fs::absolute(output))
                                   .lexically_relative(fs::canonical(request_.folder));
        if (inner.empty()) return;
        const std::string folder = *inner.begin();
        if (elsewhere_.contains(folder) ||
            std::ranges::count(assets_, folder, &NamedAsset::folder) > 0) {
            throw OptionError(output.string() + " lies in an asset's folder; choose another place");
        }
    }

    /// Until the pipeline has ended. Returns the failures that ended it.
    std::vector<std::exception_ptr> watch(Pipeline& pipeline) {
        std::vector<std::exception_ptr> failures;
        Stopwatch since_indexing;
        size_t indexed = 0;
        for (bool ended = false; !ended;) {
            if (observer_.cancelled && observer_.cancelled()) pipeline.stop();
            Pipeline::News news = pipeline.wait(std::chrono::milliseconds(100));
            ended = news.ended;
            std::ranges::copy(news.failures, std::back_inserter(failures));
            result_.skipped += news.skipped;
            views_ += news.views;
            for (const std::string& text : news.warnings) messages_.warn(text);
            for (AssetOutcome& outcome : news.outcomes) hear(std::move(outcome));
            show_progress();
            if (!ended && result_.assets.size() > indexed &&
                (indexed == 0 || since_indexing.seconds() > indexing_seconds)) {
                write_index();
                indexed = result_.assets.size();
                since_indexing = {};
            }
        }
        return failures;
    }

    void hear(AssetOutcome outcome) {
        const auto warn = [&](const std::string& text) {
            if (observer_.warning) observer_.warning(text);
        };
        for (const std::string& text : outcome.warnings) warn(text);
        if (outcome.error) {
            warn(fmt::format("{} failed: {}", outcome.folder, *outcome.error));
            ++result_.failed;
        }
        result_.assets.push_back(std::move(outcome));
    }

    void show_progress() const {
        if (!observer_.progress || result_.count == 0) return;
        // A rank hears only of its own assets, and takes the others to do as many.
        const auto passed = double(result_.skipped + result_.failed) * team_.size();
        const double rendered = double(views_) * team_.size() / double(recipe_.view_count());
        const double done = std::min((passed + rendered) / double(result_.count), 1.0);
        std::optional<double> left;
        if (views_ > 0) left = clock_.seconds() / rendered * (1 - done) * double(result_.count);
        const size_t assets = std::min(result_.assets.size() * team_.size(), result_.count);
        observer_.progress({done, left, {}, fmt::format("{}/{} assets", assets, result_.count)});
    }

    void hear_the_other_ranks() {
        const std::vector<std::string> texts =
            gather_texts(team_, to_text(outcomes_json(result_.assets)));
        for (size_t rank = 0; rank < texts.size(); ++rank) {
            const Json lines = Json::parse(texts[rank]);
            rank_assets_.push_back(lines.size());
            if (rank == team_.rank()) continue;
            for (const Json& line : lines) hear(outcome_of(line));
        }
        std::array<uint64_t, 2> counts{result_.skipped, views_};
        team_.sum(counts);
        result_.skipped = counts[0];
        views_ = counts[1];
    }

    void write_index() const {
        if (team_.is_root()) update_index(request_.folder, shard_, result_.assets, elsewhere_);
    }

    void conclude(const DeviceInfo& device) {
        std::ranges::sort(result_.assets, {}, &AssetOutcome::folder);
        const size_t done = result_.assets.size() - result_.failed;
        const double seconds = clock_.seconds();
        std::string& summary = result_.summary =
            fmt::format("{}: {} of {} assets are in {}; {} views took {:.1f} s", device.name, done,
                        result_.count, request_.folder.string(), views_, seconds);
        if (result_.skipped > 0)
            summary += fmt::format("; {} were finished before", result_.skipped);
        if (result_.failed > 0) {
            summary += fmt::format("; {} failed, as {} says", result_.failed, index_name(shard_));
        }
        if (rank_assets_.empty()) rank_assets_ = {result_.assets.size()};
        result_.report = to_text({{"version", version()},
                                  {"command", request_.command},
                                  {"device", {{"name", device.name}}},
                                  {"dataset",
                                   {{"count", result_.count},
                                    {"done", done},
                                    {"skipped", result_.skipped},
                                    {"failed", result_.failed},
                                    {"rendered_views", views_},
                                    {"seconds", seconds},
                                    {"rank_assets", rank_assets_}}},
                                  {"warnings", messages_.warnings()},
                                  {"assets", outcomes_json(result_.assets)}});
    }

    const DatasetRequest& request_;
    const Team& team_;
    const Observer& observer_;
    Messages messages_;
    Stopwatch clock_;
    Recipe recipe_;
    Shard shard_;
    std::vector<NamedAsset> assets_;   ///< this shard's
    std::set<std::string> elsewhere_;  ///< the folders of the other shards'
    std::optional<FolderLock> folder_lock_, shard_lock_;
    DatasetResult result_;
    size_t views_ = 0;  ///< that were rendered
    std::vector<size_t> rank_assets_;
};

}  // namespace

DatasetResult render_dataset(const DatasetRequest& request, const Observer& observer) {
    return DatasetRun(request, observer).run();
}

}  // namespace rekindle
