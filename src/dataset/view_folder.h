#pragma once

#include <filesystem>
#include <functional>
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

    /// Whether one of them was finished, from whatever source.
    bool has_any(Files files) const;

    /// Makes the files' folders. If a file is in the way or would land outside, it throws `Error`
    /// and changes nothing.
    void prepare(Files files);
    /// Calls `write_them`. If that is cut short, the files count as ours but not as finished.
    void write(Files files, const std::string& source, const std::function<void()>& write_them);

private:
    void check(const std::filesystem::path& file) const;
    void record(Files files, const std::string& source);

    std::filesystem::path folder_;
    std::map<std::string, std::string> sources_;  ///< by file
};

}  // namespace rekindle
