// The ways to write files that only the library needs.
#pragma once

#include <string>

#include "rekindle/files.h"

namespace rekindle {

/// As `write_file` and `require_writable`, for the one kind of file that may replace a checkpoint.
void write_checkpoint_file(const std::filesystem::path& path, std::string_view bytes);
void require_writable_checkpoint(const std::filesystem::path& path);

using NamedFiles = std::vector<std::pair<std::filesystem::path, std::string>>;

/// Tries each in turn, and then names every failure. None replaces one of the inputs.
void write_files(const NamedFiles& files, const Paths& inputs = {});

/// Removes what `write_file` left in the folder when it was killed. Nobody may be writing there.
void remove_unfinished_files(const std::filesystem::path& folder);

}  // namespace rekindle
