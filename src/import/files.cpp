#include "import/files.h"

#include <utf8proc.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <climits>
#include <fstream>
#include <memory>
#include <span>

#include "core/huge_pages.h"
#include "import/limits.h"
#include "import/text.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

/// One spelling for names that differ in letter case, or in whether an accent is a character of its
/// own, as it is on a Mac. Nothing if the name is not UTF-8.
std::optional<std::string> canonical_spelling(const std::string& name) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> text(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
    if (!text) return std::nullopt;
    return reinterpret_cast<const char*>(text.get());
}

/// Of names with one canonical spelling, it keeps the first in order, to be repeatable.
std::map<std::string, std::string> list_by_spelling(const fs::path& folder) {
    std::map<std::string, std::string> listing;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename();
        const auto spelling = canonical_spelling(name);
        if (!spelling) continue;
        std::string& kept = listing[*spelling];
        if (kept.empty() || name < kept) kept = name;
    }
    return listing;
}

constexpr unsigned block_bytes = 1 << 20;

void refuse_lfs_pointer(const fs::path& file, std::string_view bytes) {
    if (bytes.starts_with("version https://git-lfs")) {
        throw InputError(file, "this is a Git LFS pointer, not the file; run `git lfs pull`");
    }
}

/// As `read_checked`, for a gzipped file of this size.
template <typename Check>
std::string unpack_checked(const fs::path& file, uint64_t size, Check check) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.c_str(), "rb"), gzclose);
    if (!stream)
        throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
    const Limit limit{std::min(limits::file_bytes.most, (16 << 20) + 100 * size),
                      "bytes unpacked from a file of this size"};
    std::string bytes;
    while (gzeof(stream.get()) == 0) {
        const size_t start = bytes.size();
        bytes.resize(start + block_bytes);
        const int count = gzread(stream.get(), &bytes[start], block_bytes);
        int status = Z_OK;
        gzerror(stream.get(), &status);
        if (status != Z_OK) throw InputError(file, "the gzipped data are cut short or damaged");
        bytes.resize(start + count);
        limit.check(bytes.size(), {file});
        refuse_lfs_pointer(file, bytes);
        check(std::string_view(bytes), start);
    }
    return bytes;
}

/// Reads in blocks and shows each to `check`, so that a huge file of the wrong kind fails at once.
template <typename Check>
std::string read_checked(const fs::path& file, Check check) {
    std::error_code error;
    const uint64_t size = fs::file_size(file, error);
    if (error) throw InputError(file, "cannot be read: " + error.message());
    if (size == 0) throw InputError(file, "the file is empty");
    limits::file_bytes.check(size, {file});
    if (lower_case(file.extension().string()) == ".gz") return unpack_checked(file, size, check);

    std::ifstream stream(file, std::ios::binary);
    std::string bytes;
    for (size_t start = 0; start < size; start = bytes.size()) {
        bytes.resize(std::min(size, start + block_bytes));
        if (!stream.read(&bytes[start], std::streamsize(bytes.size() - start))) {
            throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
        }
        refuse_lfs_pointer(file, bytes);
        check(std::string_view(bytes), start);
        const size_t rest = size - bytes.size();
        reserve_more(bytes, rest);
        // No further ahead than has passed the check, since the rest may be a hole.
        if (std::has_single_bit(bytes.size() / block_bytes))
            touch_pages(bytes.data() + bytes.size(), std::min(rest, bytes.size()));
    }
    return bytes;
}

/// Turns each carriage return that ends a line by itself into a line feed.
void normalize_line_ends(std::string& text) {
    for (size_t run = text.find('\r'); run != std::string::npos; run = text.find('\r', run)) {
        const size_t end = std::min(text.find_first_not_of('\r', run), text.size());
        if (text[end] != '\n') std::fill(&text[run], &text[end], '\n');
        run = end;
    }
}

}  // namespace

std::string read_file(const fs::path& file) {
    return read_checked(file, [](std::string_view /*bytes*/, size_t /*start*/) {});
}

std::string read_text(const fs::path& file) {
    std::string text = read_checked(file, [&](std::string_view bytes, size_t start) {
        if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
            throw InputError(file, "the text is in UTF-16; save it as UTF-8");
        }
        if (const size_t zero = bytes.find('\0', start); zero != std::string_view::npos) {
            throw InputError(file, size_t(1 + std::ranges::count(bytes.substr(0, zero), '\n')),
                             "a zero byte, so the file is binary, damaged or UTF-16, not UTF-8");
        }
    });
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    normalize_line_ends(text);
    return text;
}

std::optional<fs::path> FileFinder::find_entry(const fs::path& folder, std::string_view name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const auto wanted = canonical_spelling(std::string(name));
    const fs::path real_folder = fs::canonical(folder.empty() ? "." : folder, error);
    if (!wanted || error) return std::nullopt;
    const auto [listing, is_new] = listings_.try_emplace(real_folder);
    if (is_new) listing->second = list_by_spelling(real_folder);
    const auto match = listing->second.find(*wanted);
    if (match == listing->second.end()) return std::nullopt;
    return folder / match->second;
}

std::optional<fs::path> FileFinder::follow(fs::path path, std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
        const auto entry = find_entry(path, name);
        if (!entry) return std::nullopt;
        path = *entry;
    }
    std::error_code error;
    return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

std::optional<fs::path> FileFinder::find(std::string_view reference, const Folders& folders) {
    if (reference.size() > 2 && reference.front() == '"' && reference.back() == '"') {
        reference = reference.substr(1, reference.size() - 2);
    }
    if (reference.size() > PATH_MAX) return std::nullopt;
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
    return in_quotes(reference) + " was not found (looked in " + comma_list(places) +
           (canonical_spelling(std::string(reference))
                ? ")"
                : "; the name is not UTF-8, so save it as that)");
}

}  // namespace rekindle
