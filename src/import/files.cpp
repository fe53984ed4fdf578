#include "import/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <span>

#include "core/error.h"
#include "import/text.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// The entry of `folder` with this name in any letter case. The first in order, to be repeatable.
std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lower_case(name);
    std::optional<fs::path> match;
    for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
        const fs::path candidate = entry.path().filename();
        if (lower_case(candidate.string()) != wanted) continue;
        if (!match || folder / candidate < *match) match = folder / candidate;
    }
    return match;
}

std::optional<fs::path> follow(fs::path path, std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
        const auto entry = find_entry(path, name);
        if (!entry) return std::nullopt;
        path = *entry;
    }
    std::error_code error;
    return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

}  // namespace

std::string read_file(const fs::path& file) {
    std::error_code error;
    const auto size = fs::file_size(file, error);
    if (error) throw InputError(file, "cannot be read: " + error.message());
    if (size == 0) throw InputError(file, "the file is empty");
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::streamsize(size))) {
        throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw InputError(file, "this is a Git LFS pointer, not the file; run `git lfs pull`");
    }
    return bytes;
}

std::string read_text(const fs::path& file) {
    std::string text = read_file(file);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError(file, "the text is in UTF-16; save it as UTF-8");
    }
    if (text.find('\0') != std::string::npos) {
        throw InputError(file, "the file holds zero bytes, so it is binary or UTF-16, not UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

std::optional<fs::path> find_file(std::string_view reference, const Folders& folders) {
    if (reference.size() > 2 && reference.front() == '"' && reference.back() == '"') {
        reference = reference.substr(1, reference.size() - 2);
    }
    const std::vector<std::string_view> names = split(reference, "/\\");
    if (names.empty()) return std::nullopt;
    if (reference.starts_with('/')) {
        if (auto file = follow("/", names)) return file;
    }
    const bool absolute = reference[0] == '/' || reference[0] == '\\' || names[0].ends_with(':');
    for (size_t skipped = 0; skipped < (absolute ? names.size() : 1); ++skipped) {
        for (const fs::path& folder : folders) {
            if (auto file = follow(folder, std::span(names).subspan(skipped))) return file;
        }
    }
    return std::nullopt;
}

std::string not_found(std::string_view reference, const Folders& folders) {
    std::vector<std::string> places;
    for (const fs::path& folder : folders) {
        const std::string place = fs::absolute(folder / "." / "").lexically_normal().string();
        if (std::ranges::find(places, place) == places.end()) places.push_back(place);
    }
    return in_quotes(reference) + " was not found (looked in " + comma_list(places) + ")";
}

}  // namespace rekindle
