// Opening files, and finding the ones that a scene refers to.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rekindle {

using Folders = std::vector<std::filesystem::path>;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A whole file, unpacked if its name ends in ".gz". Throws `InputError` if it cannot be read, is
/// empty or is a Git LFS pointer.
std::string read_file(const std::filesystem::path& file);

/// A text file without its byte-order mark, and with a line feed between any two lines. Throws
/// `InputError` for UTF-16 and binary data.
std::string read_text(const std::filesystem::path& file);

/// Finds the files of one scene. It lists a folder at most once, however many names it seeks there.
class FileFinder {
public:
    /// The file that `reference` names in the first of `folders` that has it. Backslashes separate
    /// folders. Letter case and the encoding of accents matter only where two names differ in
    /// nothing else. An absolute path that does not exist comes from another machine, so its ends
    /// are tried, from the longest.
    std::optional<std::filesystem::path> find(std::string_view reference, const Folders& folders);

private:
    /// A folder's entries, by a spelling that ignores letter case and the encoding of accents.
    using Listing = std::map<std::string, std::string>;

    std::optional<std::filesystem::path> follow(std::filesystem::path path,
                                                std::span<const std::string_view> names);
    std::optional<std::filesystem::path> find_entry(const std::filesystem::path& folder,
                                                    std::string_view name);

    std::map<std::filesystem::path, Listing> listings_;
};

/// Says that a `FileFinder` failed, and where it looked.
std::string not_found(std::string_view reference, const Folders& folders);

}  // namespace rekindle
