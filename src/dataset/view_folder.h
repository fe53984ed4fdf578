#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

namespace rekindle {

/// A folder of views, with a record of the files that were rendered into it, and from what. So a
/// stale image is not taken for finished, and a file from elsewhere is never overwritten.
class ViewFolder {
public:
    using Files = std::span<const std::filesystem::path>;  ///< relative to the folder

    static constexpr const char* record_name = "rekindle-views.txt";

    /// Reads the record, if there is one. The folder need not exist yet.
    explicit ViewFolder(std::filesystem::path folder);

    /// Whether they all exist, and were made from `source`, which is a hash.
    bool is_finished(Files files, const std::string& source) const;

    /// Records that the files are about to be written, and makes their folders. If one is in the
    /// way or would land outside, it throws `Error` and changes nothing.
    void claim(Files files);
    void finish(Files files, const std::string& source);

private:
    void check(const std::filesystem::path& file) const;

    std::filesystem::path folder_;
    std::map<std::string, std::string> sources_;  ///< by file
};

}  // namespace rekindle
