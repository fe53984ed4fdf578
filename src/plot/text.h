// Room for text. A plot is laid out with no font at hand, so widths are generous estimates for
// Helvetica and its likes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rekindle::plot {

inline constexpr double text_size = 12;
inline constexpr double line_height = 15;

double text_width(std::string_view text, double size = text_size);
double widest(const std::vector<std::string>& lines);
/// A width at which `wrap_text` splits no word.
double widest_word(std::string_view text);

/// Lines no wider than `width`. They break at spaces, else after hyphens, else between characters.
std::vector<std::string> wrap_text(std::string_view text, double width, double size = text_size);

}  // namespace rekindle::plot
