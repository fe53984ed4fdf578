#include "import/obj/statements.h"

#include <algorithm>
#include <utility>

#include "import/files.h"
#include "import/text.h"

namespace rekindle {
namespace {

std::string_view before_comment(std::string_view text) {
    for (size_t i = text.find('#'); i != std::string_view::npos; i = text.find('#', i + 1)) {
        const bool blank_before = i == 0 || is_blank(text[i - 1]);
        const bool blank_after = i + 1 == text.size() || is_blank(text[i + 1]);
        if (blank_before && blank_after) return trim(text.substr(0, i));
    }
    return text;
}

/// A comment may end with a Windows folder, and so with a backslash.
bool is_continued(std::string_view line) {
    return line.ends_with('\\') && line.find('#') == std::string_view::npos;
}

}  // namespace

Statements::Statements(const std::filesystem::path& file)
    : file_(std::make_shared<std::string>(read_text(file))),
      text_(*file_),
      end_(text_.size()),
      place_{file} {}

std::vector<Statements::Stretch> Statements::cut(size_t bytes) const {
    const auto end_of_line = [&](size_t from) {
        return std::min(text_.find('\n', from), text_.size() - 1) + 1;
    };
    std::vector<Stretch> stretches;
    for (size_t begin = 0; begin < text_.size();) {
        size_t end = end_of_line(begin + bytes);
        for (size_t line = begin; end < text_.size(); end = end_of_line(end)) {
            if (!trim(text_.substr(line, end - line)).ends_with('\\')) break;
            line = end;
        }
        stretches.push_back({std::exchange(begin, end), end, 0});
    }
#pragma omp parallel for if (stretches.size() > 16)
    for (Stretch& own : stretches)
        own.lines_before = std::count(text_.begin() + own.begin, text_.begin() + own.end, '\n');
    size_t lines = 0;
    for (Stretch& own : stretches) lines += std::exchange(own.lines_before, size_t{lines});
    return stretches;
}

void Statements::select(const Stretch& stretch) {
    position_ = stretch.begin;
    end_ = std::min(stretch.end, text_.size());
    lines_read_ = stretch.lines_before;
}

std::string_view Statements::read_line() {
    const size_t start = std::min(position_, text_.size());
    const size_t end = std::min(text_.find('\n', start), text_.size());
    position_ = end + 1;
    ++lines_read_;
    return trim(text_.substr(start, end - start));
}

bool Statements::next() {
    while (position_ < end_) {
        start_ = position_;
        rest_ = read_line();
        place_.line = lines_read_;
        // Files that were joined together have one of these for each part.
        if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
        if (is_continued(rest_)) {
            joined_.clear();
            for (; is_continued(rest_); rest_ = read_line()) {
                joined_.append(trim(rest_.substr(0, rest_.size() - 1))).push_back(' ');
            }
            rest_ = joined_.append(rest_);
        }
        spelling_ = take_word(rest_);
        keyword_ = lower_case(spelling_);
        if (!keyword_.empty() && (keyword_[0] != '#' || keyword_ == "#mrgb")) return true;
    }
    return false;
}

std::string Statements::heading() const {
    std::string heading;
    for (const std::string_view line : split(text_.substr(0, 1024), "\r\n")) {
        if (!trim(line).empty() && !trim(line).starts_with('#')) break;
        heading.append(line).push_back('\n');
    }
    return lower_case(heading);
}

std::string_view Statements::arguments() const {
    const size_t hash = rest_.find('#');
    if (hash == std::string_view::npos) return rest_;
    // Windows prints infinity as `1.#INF`, which must not pass for 1.
    return rest_.substr(0, hash).ends_with('.') ? rest_ : trim(rest_.substr(0, hash));
}

std::string_view Statements::name() const { return before_comment(rest_); }

std::string not_a_number(std::string_view word) {
    const bool comma = word.find(',') != std::string_view::npos;
    return in_quotes(word) + " is not a finite number" +
           (comma ? "; write decimals with a point, and spaces between numbers" : "");
}

}  // namespace rekindle
