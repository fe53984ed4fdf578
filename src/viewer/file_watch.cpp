#include "viewer/file_watch.h"

#include <utility>

namespace rekindle::viewer {

namespace fs = std::filesystem;

FileWatch::Stamp FileWatch::stamp_of(const fs::path& file) {
    std::error_code missing;  // a missing file has a stamp too
    return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

void FileWatch::watch(const std::vector<fs::path>& files) {
    std::map<fs::path, Stamp> stamps;
    for (const fs::path& file : files) {
        stamps[file] = stamps_.contains(file) ? stamps_[file] : stamp_of(file);
    }
    stamps_ = std::move(stamps);
}

bool FileWatch::changed() {
    bool differs = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stamp_of(file);
        differs |= std::exchange(stamp, now) != now;
    }
    return std::exchange(being_written_, differs) && !differs;
}

}  // namespace rekindle::viewer
