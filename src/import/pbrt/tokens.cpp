#include "import/pbrt/tokens.h"

#include "import/text.h"

namespace rekindle::pbrt {
namespace {

bool ends_word(char c) {
    return is_blank(c) || c == '"' || c == '[' || c == ']' || c == '#' || c == '\0';
}

}  // namespace

Tokens::Tokens(const std::filesystem::path& file) : file_(file), text_(read_text(file)) {}

char Tokens::peek() {
    for (; position_ < text_.size(); ++position_) {
        if (text_[position_] == '#') position_ = std::min(text_.find('\n', position_), size());
        if (!is_blank(text_[position_])) return text_[position_];
        if (text_[position_] == '\n') ++line_;
    }
    return '\0';
}

bool Tokens::take(char bracket) {
    if (peek() != bracket) return false;
    ++position_;
    return true;
}

void Tokens::fail_expecting(const std::string& what) {
    if (at_end()) place().fail("the file is cut short: " + what + " should follow");
    const std::string_view rest = std::string_view(text_).substr(position_, 40);
    place().fail(what + " should stand here, not " + in_quotes(split(rest)[0]));
}

std::string_view Tokens::word() {
    if (ends_word(peek())) fail_expecting("a word");
    const size_t start = position_;
    while (!ends_word(text_[position_])) ++position_;
    return std::string_view(text_).substr(start, position_ - start);
}

double Tokens::number() {
    if (ends_word(peek())) fail_expecting("a number");
    const std::string_view text = word();
    const auto value = parse_number(text);
    if (!value) place().fail(in_quotes(text) + " is not a finite number");
    if (std::abs(*value) > 1e30) place().fail(in_quotes(text) + " is beyond the limit of 1e30");
    return *value;
}

std::string Tokens::string() {
    if (!take('"')) fail_expecting("a string in double quotes");
    std::string value;
    for (; text_[position_] != '"'; ++position_) {
        const char c = text_[position_];
        if (c == '\n' || c == '\0') place().fail("a string lacks its closing quote");
        // Any other backslash stays, since it separates the folders of a Windows path.
        if (c == '\\' && (text_[position_ + 1] == '"' || text_[position_ + 1] == '\\')) ++position_;
        value += text_[position_];
    }
    ++position_;
    return value;
}

}  // namespace rekindle::pbrt
