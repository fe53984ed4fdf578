#include "output/file.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <system_error>

#include "output/collisions.h"
#include "rekindle/checkpoints.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void check(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category());
}

Error cannot_write(const fs::path& path, const std::string& cause) {
    return Error("cannot write " + path.string() + ": " + cause);
}

File open_file(const fs::path& path, const char* mode) {
    File file(std::fopen(path.c_str(), mode));
    check(file != nullptr);
    return file;
}

void write_all(const File& file, std::string_view bytes) {
    check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1);
    check(std::fflush(file.get()) == 0);
}

/// A number follows it.
constexpr std::string_view unfinished_prefix = ".rekindle-";

/// A new file beside `target`, removed again unless it takes the target's place.
class Replacement {
public:
    explicit Replacement(const fs::path& target)
        : target_(target),
          path_(target.parent_path() /
                (std::string(unfinished_prefix) + std::to_string(std::random_device()()))),
          file_(open_file(path_, "wbx")) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { ::unlink(path_.c_str()); }

    void commit(std::string_view bytes) {
        std::error_code ignored;  // not every file system has permissions
        if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions(), ignored);
        write_all(file_, bytes);
        check(::fsync(::fileno(file_.get())) == 0);
        fs::rename(path_, target_);
    }

private:
    fs::path target_, path_;
    File file_;
};

struct Destination {
    fs::path path;
    bool in_place;
};

/// Where the bytes for `path` go. Throws if they may not go there.
Destination find_destination(const fs::path& path) {
    if (path.empty()) throw Error("cannot write a file whose name is empty");
    const fs::file_status status = fs::status(path);  // throws for a loop of links
    if (fs::is_directory(status)) throw cannot_write(path, "it is a folder");
    if (fs::exists(status)) check(::access(path.c_str(), W_OK) == 0);
    if (fs::is_other(status)) return {path, true};

    // Not `canonical`, because a link may point to a file that is yet to be written.
    fs::path target = path;
    while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
    if (target.has_parent_path() && !fs::is_directory(target.parent_path())) {
        throw cannot_write(path, "there is no folder " + target.parent_path().string());
    }
    return {target, false};
}

/// Whether the name stands for a file that is open already, as /dev/stdout does.
bool names_a_stream(fs::path link) {
    for (; fs::is_symlink(link); link = link.parent_path() / fs::read_symlink(link)) {
        const std::string folder = fs::canonical(fs::absolute(link).parent_path());
        if (folder.starts_with("/proc/")) return true;
    }
    return false;
}

/// A stream may lead to a log, so what it holds must stay. A checkpoint is only of use whole.
Destination find_destination(const fs::path& path, bool for_checkpoint) {
    const Destination destination = find_destination(path);
    return !for_checkpoint && names_a_stream(path) ? Destination{path, true} : destination;
}

void try_destination(const fs::path& path, bool for_checkpoint) try {
    const Destination destination = find_destination(path, for_checkpoint);
    if (!destination.in_place) const Replacement trial(destination.path);
} catch (const std::system_error& error) {
    throw cannot_write(path, error.code().message());
}

void deliver(const fs::path& path, std::string_view bytes, bool for_checkpoint) try {
    const Destination destination = find_destination(path, for_checkpoint);
    if (destination.in_place) {
        write_all(open_file(destination.path, "ab"), bytes);
    } else {
        Replacement(destination.path).commit(bytes);
    }
} catch (const std::system_error& error) {
    throw cannot_write(path, error.code().message());
}

void require_no_checkpoint(const fs::path& path) {
    if (!is_checkpoint(path)) return;
    throw OptionError(path.string() + " is a checkpoint, and would be overwritten");
}

}  // namespace

void require_writable_checkpoint(const fs::path& path) {
    try_destination(path, /*for_checkpoint=*/true);
}

void write_checkpoint_file(const fs::path& path, std::string_view bytes) {
    deliver(path, bytes, /*for_checkpoint=*/true);
}

void require_writable(const fs::path& path) {
    require_no_checkpoint(path);
    try_destination(path, /*for_checkpoint=*/false);
}

void write_file(const fs::path& path, std::string_view bytes) {
    require_no_checkpoint(path);
    deliver(path, bytes, /*for_checkpoint=*/false);
}

void write_files(const NamedFiles& files, const Paths& inputs) {
    std::vector<std::function<void()>> steps;
    steps.reserve(files.size());
    for (const auto& file : files) {
        steps.emplace_back([&] {
            require_apart({file.first}, inputs, "is one of the inputs");
            write_file(file.first, file.second);
        });
    }
    try_each(steps);
}

void remove_unfinished_files(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(unfinished_prefix) && name != unfinished_prefix &&
            name.find_first_not_of("0123456789", unfinished_prefix.size()) == std::string::npos) {
            ::unlink(entry.path().c_str());
        }
    }
}

void try_each(const std::vector<std::function<void()>>& steps) {
    std::vector<std::pair<std::exception_ptr, Error>> failures;
    for (const auto& step : steps) {
        try {
            step();
        } catch (const Error& error) {
            failures.emplace_back(std::current_exception(), error);
        } catch (const std::exception& error) {
            failures.emplace_back(std::current_exception(), Error(error.what()));
        }
    }
    if (failures.empty()) return;
    if (failures.size() == 1) std::rethrow_exception(failures.front().first);
    std::string causes;
    std::set<std::string_view> named;
    for (const auto& [thrown, error] : failures) {
        if (!named.insert(error.what()).second) continue;
        causes.append(causes.empty() ? "" : "; and ").append(error.what());
    }
    throw Error(causes, failures.front().second.code());
}

}  // namespace rekindle
