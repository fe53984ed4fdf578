#include "plot/escape.h"

#include <nlohmann/json.hpp>

namespace rekindle {
namespace {

constexpr std::string_view replacement = "\uFFFD";

std::string valid_utf8(std::string_view text) {
    using nlohmann::json;
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char c : valid_utf8(text)) {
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
