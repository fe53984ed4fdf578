#include "output/collisions.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <set>

#include "output/file.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// Empty if that cannot be told.
fs::path whole_name(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

using Inode = std::pair<dev_t, ino_t>;

/// Only a regular file has contents to lose.
std::optional<Inode> inode_of(const fs::path& path) {
    struct stat facts{};
    if (::stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return {};
    return Inode{facts.st_dev, facts.st_ino};
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
    const fs::path whole = whole_name(a);
    return !whole.empty() && whole == whole_name(b);
}

void require_apart(const Paths& outputs, const Paths& inputs, std::string_view is_what) {
    std::map<Inode, const fs::path*> existing;
    for (const fs::path& output : outputs) {
        if (const auto inode = inode_of(output)) existing.emplace(*inode, &output);
    }
    if (existing.empty()) return;
    for (const fs::path& input : inputs) {
        const std::optional<Inode> inode = inode_of(input);
        if (!inode || !existing.contains(*inode)) continue;
        throw OptionError(
            fmt::format("{} {}, and would be overwritten", existing[*inode]->string(), is_what));
    }
}

void require_outside_scene(const Paths& outputs, const SceneDescription& scene) {
    require_apart(outputs, scene.files, "is part of the scene");
}

void check_outputs(const Paths& outputs, const Paths& inputs,
                   const std::optional<fs::path>& checkpoint) {
    std::set<fs::path> named;
    for (const fs::path& input : inputs) named.insert(whole_name(input));
    const auto claim = [&](const fs::path& output) {
        const fs::path whole = whole_name(output);
        if (whole.empty() || named.insert(whole).second) return;
        throw OptionError(output.string() + " is named twice, and would be overwritten");
    };
    for (const fs::path& output : outputs) claim(output);
    if (checkpoint) claim(*checkpoint);
    // Names can differ and still be one file's, as on a disk that ignores letter case.
    require_apart(outputs, inputs, "is one of the inputs");
    for (const fs::path& output : outputs) require_writable(output);
    if (checkpoint) require_writable_checkpoint(*checkpoint);
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw Error("cannot make the folder " + folder.string() + ": " + error.message());
}

}  // namespace rekindle
