// As `write_file` and `require_writable`, for the one kind of file that may replace a checkpoint.
#pragma once

#include "rekindle/files.h"

namespace rekindle {

void write_checkpoint_file(const std::filesystem::path& path, std::string_view bytes);
void require_writable_checkpoint(const std::filesystem::path& path);

/// Removes what `write_file` left in the folder when it was killed. Nobody may be writing there.
void remove_unfinished_files(const std::filesystem::path& folder);

}  // namespace rekindle
