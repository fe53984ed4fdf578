#include "plot/escape.h"

#include <utf8.h>

#include <cstdint>

namespace rekindle {
namespace {

constexpr std::string_view replacement = "\uFFFD";

}  // namespace

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : utf8::replace_invalid(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            case '\t':
            case '\n':
            case '\r': escaped += c; break;
            default: escaped += uint8_t(c) < ' ' ? replacement : std::string_view(&c, 1);
        }
        if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) {
            escaped.replace(escaped.size() - replacement.size(), replacement.size(), replacement);
        }
    }
    return escaped;
}

}  // namespace rekindle
