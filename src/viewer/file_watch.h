#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace rekindle::viewer {

/// Notices that files have changed, by looking at them whenever it is asked.
class FileWatch {
public:
    /// A file that it already watches keeps its old stamp, so a change during a reload counts.
    void watch(const std::vector<std::filesystem::path>& files);

    /// True once for each change, at the first call that finds the writing has stopped.
    bool changed();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;
    static Stamp stamp_of(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool being_written_ = false;
};

}  // namespace rekindle::viewer
