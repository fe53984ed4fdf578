#include "dataset/view_folder.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "import/files.h"
#include "import/text.h"
#include "output/collisions.h"
#include "output/file.h"
#include "rekindle/error.h"
#include "render/identity.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// Lines of a source and a file follow it. A file's last line counts.
constexpr std::string_view first_line = "rekindle views 1";
constexpr const char* claimed = "claimed";

std::string hash_of_text(const std::string& text) { return hash_of({{"list", text}}); }

}  // namespace

ViewFolder::ViewFolder(fs::path folder) : folder_(std::move(folder)) {
    const fs::path record = folder_ / record_name;
    if (!fs::exists(record)) return;
    const std::string text = read_text(record);
    const std::vector<std::string_view> lines = split(text, "\r\n");
    if (lines.empty() || lines.front() != first_line) {
        throw InputError(record, "it is not a record of views that this release can read");
    }
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const size_t space = line.find(' ');
        if (space == std::string_view::npos) continue;  // the last line may have been cut short
        sources_[std::string(line.substr(space + 1))] = line.substr(0, space);
    }
}

bool ViewFolder::is_finished(Files files, const std::string& source) const {
    return std::ranges::all_of(files, [&](const fs::path& file) {
        const auto entry = sources_.find(file);
        return entry != sources_.end() && entry->second == source &&
               fs::is_regular_file(folder_ / file) && !fs::is_empty(folder_ / file);
    });
}

bool ViewFolder::has_any(Files files) const {
    return std::ranges::any_of(files, [&](const fs::path& file) {
        const auto entry = sources_.find(file);
        return entry != sources_.end() && entry->second != claimed && fs::exists(folder_ / file);
    });
}

bool ViewFolder::was_edited(const fs::path& file) const {
    return has_any({&file, 1}) && !is_finished({&file, 1}, hash_of_text(read_text(folder_ / file)));
}

void ViewFolder::check(const fs::path& file) const {
    fs::path path = folder_;
    for (const fs::path& part : file) {
        path /= part;
        if (fs::is_symlink(path)) {
            throw Error("cannot write " + path.string() + ": it is a link, which may lead out of " +
                        folder_.string());
        }
    }
    if (fs::exists(path) && !sources_.contains(file)) {
        throw OptionError(path.string() + " exists, and was not rendered as one of that folder's " +
                          "views; move it away, or choose another folder");
    }
}

void ViewFolder::prepare(Files files) {
    for (const fs::path& file : files) check(file);
    make_folder(folder_);
    for (const fs::path& file : files) make_folder((folder_ / file).parent_path());
    if (files.empty()) return;
    require_writable(folder_ / files.front());
    write_file(folder_ / record_name, record_text());
}

std::string ViewFolder::record_text() const {
    std::string text = std::string(first_line) + "\n";
    for (const auto& [file, source] : sources_) text += source + " " + file + "\n";
    return text;
}

void ViewFolder::tidy() const {
    std::set<fs::path> folders{folder_};
    for (const auto& [file, source] : sources_) {
        const fs::path inner = fs::path(file).parent_path();
        if (inner.is_relative() && std::ranges::count(inner, "..") == 0) {
            folders.insert(folder_ / inner);
        }
    }
    for (const fs::path& folder : folders) remove_unfinished_files(folder);
    const std::string text = record_text();
    if (read_text(folder_ / record_name) != text) write_file(folder_ / record_name, text);
}

void ViewFolder::claim(Files files) { record(files, claimed); }

void ViewFolder::write_text(const fs::path& file, const std::string& text) {
    write({&file, 1}, hash_of_text(text), [&] { write_file(folder_ / file, text); });
}

void ViewFolder::write(Files files, const std::string& source,
                       const std::function<void()>& write_them) {
    claim(files);
    write_them();
    record(files, source);
}

void ViewFolder::record(Files files, const std::string& source) {
    const std::scoped_lock lock(mutex_);
    std::ofstream lines(folder_ / record_name, std::ios::app);
    for (const fs::path& file : files) {
        sources_[file] = source;
        lines << source << ' ' << file.string() << '\n';
    }
    if (!lines.flush()) {
        throw Error("cannot write " + (folder_ / record_name).string() + ": " +
                    std::generic_category().message(errno));
    }
}

}  // namespace rekindle
