// What `rekindle info CHECKPOINT` says. docs/checkpoints.md describes the keys.
#pragma once

#include "report/report.h"

namespace rekindle {

/// Whether to read the file as a checkpoint: it begins as one, or it is named as one.
bool means_checkpoint(const std::filesystem::path& file);

/// Reads and checks the whole file.
Json checkpoint_facts(const std::filesystem::path& file);

/// Those facts, for people.
std::string checkpoint_summary(const Json& facts);

}  // namespace rekindle
