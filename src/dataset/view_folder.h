#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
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

    /// Whether a file of `write_text` is there, with other text.
    bool was_edited(const std::filesystem::path& file) const;

    /// Makes the files' folders. If a file is in the way or would land outside, it throws `Error`
    /// and changes nothing.
    void prepare(Files files);
    /// Calls `write_them`. If that is cut short, the files count as ours but not as finished.
    /// Several threads may be in here at once.
    void write(Files files, const std::string& source, const std::function<void()>& write_them);
    void write_text(const std::filesystem::path& file, const std::string& text);
    /// From now on they count as ours, but not as finished.
    void claim(Files files);

    /// Leaves no trace of the order in which the files came, or of a run that was killed.
    void tidy() const;

private:
    void check(const std::filesystem::path& file) const;
    void record(Files files, const std::string& source);
    std::string record_text() const;

    std::mutex mutex_;
    std::filesystem::path folder_;
    std::map<std::string, std::string> sources_;  ///< by file
};

}  // namespace rekindle
