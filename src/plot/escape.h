#pragma once

#include <string>
#include <string_view>

namespace rekindle {

/// Makes any bytes safe as text, or as a quoted attribute, in XML, SVG and HTML. What XML cannot
/// hold (control characters, and bytes that are not UTF-8) becomes U+FFFD.
std::string escape_markup(std::string_view text);

}  // namespace rekindle
