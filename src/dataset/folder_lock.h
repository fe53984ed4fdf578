#pragma once

#include <filesystem>

namespace rekindle {

/// Keeps a second run out of a folder for as long as it lives. The kernel holds the lock, so a run
/// that is killed leaves none behind. On a file system that has no locks, it keeps nobody out.
class FolderLock {
public:
    /// Makes the folder. Throws an `Error` if another run has it.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::filesystem::path path_;
    int file_ = -1;
};

}  // namespace rekindle
