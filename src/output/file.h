// Files that appear whole or not at all.
#pragma once

#include <filesystem>
#include <string_view>

namespace rekindle {

/// From now on, the functions below refuse this file under any name, with an `OptionError`. If they
/// have accepted it already, this throws that error.
void protect_input(const std::filesystem::path& path);

/// Throws the `Error` that `write_file` would throw for a missing folder, a folder in the file's
/// place, or a lack of permission. It changes nothing, so call it before the work begins.
void require_writable(const std::filesystem::path& path);

/// Replaces the file in one step, once the bytes are on the disk. If that fails, it throws an
/// `Error` and the old file stays. A symbolic link is followed, and a file keeps its permissions.
/// A device or a pipe cannot be replaced, so it is written in place.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace rekindle
