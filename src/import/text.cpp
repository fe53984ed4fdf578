#include "import/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rekindle {

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = char(c - 'A' + 'a');
    }
    return result;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
    text = trim(text.substr(word.size()));
    return word;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos) {
        const size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

bool is_one_of(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

bool spells_non_finite(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    const std::string text = lower_case(word);
    return is_one_of(text, {"nan", "inf", "infinity"}) || text.starts_with("nan(") ||
           text.starts_with("1.#");
}

std::string in_quotes(std::string_view text) {
    constexpr size_t longest = 200;
    std::string shown(text.substr(0, longest));
    // A terminal would act on control characters.
    std::ranges::replace_if(shown, [](char c) { return uint8_t(c) < ' ' && c != '\t'; }, '?');
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace rekindle
