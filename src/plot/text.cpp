#include "plot/text.h"

#include <algorithm>
#include <cstdint>

namespace rekindle::plot {
namespace {

bool continues_character(char byte) { return (uint8_t(byte) & 0xc0) == 0x80; }

/// The first byte of a UTF-8 character stands for all of it.
double width_in_ems(char byte) {
    const auto among = [&](std::string_view set) {
        return set.find(byte) != std::string_view::npos;
    };
    if (continues_character(byte)) return 0;
    if (uint8_t(byte) >= 0xe0 || among("MW@%")) return 1.02;
    if (among(" !'(),-./:;I[]fijlrt|")) return 0.34;
    if (uint8_t(byte) >= 0x80 || among("&mw") || (byte >= 'A' && byte <= 'Z')) return 0.82;
    return 0.6;
}

/// How many bytes of `text` go on its first line. That is at least one character.
size_t first_line_length(std::string_view text, double width, double size) {
    size_t end = 0;
    for (double used = 0; end < text.size(); ++end) {
        used += width_in_ems(text[end]) * size;
        if (used > width && end > 0 && !continues_character(text[end])) break;
    }
    if (end == text.size()) return end;
    if (const size_t space = text.rfind(' ', end); space != 0 && space <= end) return space;
    if (const size_t hyphen = text.rfind('-', end - 1); hyphen < end) return hyphen + 1;
    return end;
}

}  // namespace

double text_width(std::string_view text, double size) {
    double width = 0;
    for (const char byte : text) width += width_in_ems(byte) * size;
    return width;
}

double widest(const std::vector<std::string>& lines) {
    double width = 0;
    for (const std::string& line : lines) width = std::max(width, text_width(line));
    return width;
}

double widest_word(std::string_view text) {
    double width = 0;
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
        end = std::min(text.find_first_of(" -", start), text.size()) + 1;
        width = std::max(width, text_width(text.substr(start, end - start)));
    }
    return width;
}

std::vector<std::string> wrap_text(std::string_view text, double width, double size) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const size_t length = first_line_length(text, width, size);
        lines.emplace_back(text.substr(0, length));
        text.remove_prefix(std::min(text.find_first_not_of(' ', length), text.size()));
    }
    return lines;
}

}  // namespace rekindle::plot
