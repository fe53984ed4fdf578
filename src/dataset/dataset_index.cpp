#include "dataset/dataset_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "dataset/folder_lock.h"
#include "import/files.h"
#include "import/text.h"
#include "output/collisions.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// By folder.
using IndexLines = std::map<std::string, AssetOutcome>;

/// The shard whose index has this name, if there is one.
std::optional<Shard> shard_of_index(const std::string& name) {
    if (name == index_name({})) return Shard{};
    const std::vector<std::string_view> words = split(name, "-.");
    if (words.size() != 5) return {};
    const auto number = [&](int word) {
        return uint32_t(std::clamp(parse_number(words[word]).value_or(1), 1.0, double{max_parts}));
    };
    const Shard shard{number(1) - 1, number(3)};
    return name == index_name(shard) ? std::optional(shard) : std::nullopt;
}

std::map<fs::path, Shard> index_files(const fs::path& folder) {
    std::map<fs::path, Shard> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (const auto shard = shard_of_index(entry.path().filename())) files[entry] = *shard;
    }
    return files;
}

IndexLines read_index(const fs::path& file) try {
    IndexLines lines;
    if (!fs::exists(file) || fs::is_empty(file)) return lines;
    const std::string text = read_text(file);
    for (const std::string_view line : split(text, "\r\n")) {
        if (trim(line).empty()) continue;
        const AssetOutcome outcome = outcome_of(Json::parse(line));
        lines[outcome.folder] = outcome;
    }
    return lines;
} catch (const Json::exception&) {
    throw OptionError(file.string() + " exists, and is not the index of a data set; move it " +
                      "away, or choose another folder");
}

/// By way of a folder with a fixed name, which the next run clears if this one is killed.
void write_index(const fs::path& file, const IndexLines& lines) {
    std::string text;
    for (const auto& [folder, outcome] : lines) {
        text += outcome_json(outcome).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
    }
    const fs::path scratch = file.parent_path() / ".rekindle-index";
    make_folder(scratch);
    write_file(scratch / file.filename(), text);
    fs::rename(scratch / file.filename(), file);
    fs::remove_all(scratch);
}

}  // namespace

std::string shard_name(Shard shard) {
    return shard.count == 1 ? "" : fmt::format("{}-of-{}", shard.index + 1, shard.count);
}

std::string index_name(Shard shard) {
    return shard.count == 1 ? "index.jsonl" : "index-" + shard_name(shard) + ".jsonl";
}

std::vector<AssetOutcome> read_indexes(const fs::path& folder) {
    std::vector<AssetOutcome> outcomes;
    if (!fs::is_directory(folder)) return outcomes;
    const FolderLock lock(folder, FolderLock::Mode::InTurn, "index");
    for (const auto& [file, shard] : index_files(folder)) {
        for (auto& [name, outcome] : read_index(file)) outcomes.push_back(std::move(outcome));
    }
    return outcomes;
}

void update_index(const fs::path& folder, Shard shard, std::span<const AssetOutcome> outcomes,
                  const std::set<std::string>& elsewhere) {
    const FolderLock lock(folder, FolderLock::Mode::InTurn, "index");
    const fs::path own = folder / index_name(shard);
    IndexLines lines = read_index(own);
    std::erase_if(lines, [&](const auto& line) { return elsewhere.contains(line.first); });
    for (const AssetOutcome& outcome : outcomes) lines[outcome.folder] = outcome;
    write_index(own, lines);

    for (const auto& [file, its_shard] : index_files(folder)) {
        if (its_shard.count == shard.count) continue;
        IndexLines rest = read_index(file);
        const size_t moved =
            std::erase_if(rest, [&](const auto& line) { return lines.contains(line.first); });
        if (rest.empty()) {
            fs::remove(file);
        } else if (moved > 0) {
            write_index(file, rest);
        }
    }
}

Json outcome_json(const AssetOutcome& outcome) {
    Json line = {{"asset", outcome.asset},
                 {"folder", outcome.folder},
                 {"status", outcome.error ? "failed" : "done"}};
    if (outcome.error) line["error"] = *outcome.error;
    return line;
}

AssetOutcome outcome_of(const Json& line) {
    AssetOutcome outcome{line.at("asset").get<std::string>(), line.at("folder").get<std::string>()};
    if (line.at("status") != "done") outcome.error = line.value("error", "");
    outcome.warnings = line.value("warnings", outcome.warnings);
    return outcome;
}

}  // namespace rekindle
