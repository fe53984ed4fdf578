// The index*.jsonl files of a data set, which say what became of each asset.
#pragma once

#include <set>

#include "dataset/asset_names.h"
#include "report/report.h"

namespace rekindle {

/// "2-of-8", or nothing for the whole.
std::string shard_name(Shard shard);
/// "index.jsonl", or "index-2-of-8.jsonl".
std::string index_name(Shard shard);

/// The lines of all the indexes in a folder, which need not exist. Throws an `OptionError` for a
/// file that has an index's name and is none.
std::vector<AssetOutcome> read_indexes(const std::filesystem::path& folder);

/// Writes the shard's index. It keeps that file's other lines, unless their folders are among
/// `elsewhere`, and takes these assets out of the indexes of runs with another number of shards.
void update_index(const std::filesystem::path& folder, Shard shard,
                  std::span<const AssetOutcome> outcomes, const std::set<std::string>& elsewhere);

/// With "asset", "folder", "status" and perhaps "error".
Json outcome_json(const AssetOutcome& outcome);
/// Also reads "warnings". Throws what the JSON library does.
AssetOutcome outcome_of(const Json& line);

}  // namespace rekindle
