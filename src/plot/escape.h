#pragma once

#include <string>
#include <string_view>

namespace rekindle {

/// Makes any bytes safe as text, or as a quoted attribute, in XML, SVG and HTML. What XML cannot
/// hold (control characters, and bytes that are not UTF-8) becomes U+FFFD.
std::string escape_markup(std::string_view text);

/// Makes any bytes safe on a terminal and in a UTF-8 file. Bytes that are not UTF-8, and those of
/// control characters other than tab and line feed, are spelled out, as in `caf\xe9`.
std::string printable(std::string_view text);

/// The same JSON, with escapes for the control characters that it may hold as they are. It must be
/// UTF-8.
std::string printable_json(std::string_view json);

}  // namespace rekindle
