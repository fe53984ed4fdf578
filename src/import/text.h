// Words and numbers in scene files. Nothing here depends on the locale.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rekindle {

using Words = std::initializer_list<std::string_view>;

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// Removes the first word from `text`, with the blanks around it, and returns it.
std::string_view take_word(std::string_view& text);

/// The pieces of `text` between runs of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");

bool is_one_of(std::string_view word, Words words);

/// The finite number that is the whole of `text`, if there is one.
std::optional<double> parse_number(std::string_view text);

/// Whether this is how some program prints NaN or infinity, such as `-nan(ind)` or `1.#QNAN`.
bool spells_non_finite(std::string_view word);

/// `text` in quotes for a message, shortened if it is long.
std::string in_quotes(std::string_view text);

/// The words with commas between them.
template <typename Range>
std::string comma_list(const Range& words) {
    std::string list;
    for (const auto& word : words) list.append(list.empty() ? "" : ", ").append(word);
    return list;
}

}  // namespace rekindle
