#include "dataset/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/collisions.h"
#include "rekindle/error.h"

namespace rekindle {

/// The lock is on a file, since NFS keeps a lock on a folder from other machines' sight.
FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / ".rekindle-lock") {
    make_folder(folder);
    for (;;) {
        file_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (file_ < 0) {
            throw Error("cannot write " + path_.string() + ": " +
                        std::generic_category().message(errno));
        }
        if (::flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            ::close(file_);
            throw Error("another run is rendering into " + folder.string() +
                        "; wait for it, or choose another folder");
        }
        // A run that has just ended may have removed the file that was opened here.
        struct stat facts{};
        if (::fstat(file_, &facts) != 0 || facts.st_nlink > 0) return;
        ::close(file_);
    }
}

FolderLock::~FolderLock() {
    ::unlink(path_.c_str());
    ::close(file_);
}

}  // namespace rekindle
