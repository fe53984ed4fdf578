#pragma once

#include <filesystem>
#include <string>

namespace rekindle {

/// Keeps a second run out of a folder for as long as it lives. The kernel holds the lock, so a run
/// that is killed leaves none behind. On a file system that has no locks, it keeps nobody out.
class FolderLock {
public:
    enum class Mode : uint8_t {
        Alone,
        Shared,  ///< with others that share it
        InTurn,  ///< alone, after waiting for whoever has it
    };

    /// Makes the folder. Throws an `Error` if another run has it. Locks on different parts of a
    /// folder know nothing of each other.
    explicit FolderLock(const std::filesystem::path& folder, Mode mode = Mode::Alone,
                        const std::string& part = "");
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::filesystem::path path_;
    int file_ = -1;
};

}  // namespace rekindle
