#include "dataset/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "output/collisions.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

/// Returns false only if somebody else has it.
bool try_lock(int file, int operation) {
    while (::flock(file, operation) != 0) {
        if (errno != EINTR) return errno != EWOULDBLOCK;
    }
    return true;
}

bool take_lock(int file, FolderLock::Mode mode) {
    if (mode == FolderLock::Mode::InTurn) return try_lock(file, LOCK_EX);
    if (mode == FolderLock::Mode::Alone) return try_lock(file, LOCK_EX | LOCK_NB);
    // The last sharer to leave has the lock alone for a moment.
    for (int tries = 0; tries < 10; ++tries) {
        if (try_lock(file, LOCK_SH | LOCK_NB)) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
}

bool is_removed(int file) {
    struct stat facts{};
    return ::fstat(file, &facts) == 0 && facts.st_nlink == 0;
}

}  // namespace

/// The lock is on a file, since NFS keeps a lock on a folder from other machines' sight.
FolderLock::FolderLock(const std::filesystem::path& folder, Mode mode, const std::string& part)
    : path_(folder / (".rekindle-lock" + (part.empty() ? "" : "-" + part))) {
    make_folder(folder);
    for (;;) {
        file_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (file_ < 0) {
            throw Error("cannot write " + path_.string() + ": " +
                        std::generic_category().message(errno));
        }
        if (!take_lock(file_, mode)) {
            ::close(file_);
            throw Error("another run is rendering into " + folder.string() +
                        "; wait for it, or choose another folder");
        }
        if (!is_removed(file_)) return;  // which a run that has just ended may have done
        ::close(file_);
    }
}

FolderLock::~FolderLock() {
    if (try_lock(file_, LOCK_EX | LOCK_NB) && !is_removed(file_)) ::unlink(path_.c_str());
    ::close(file_);
}

}  // namespace rekindle
