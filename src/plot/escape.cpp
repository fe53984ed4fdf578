#include "plot/escape.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cstdint>

namespace rekindle {
namespace {

constexpr std::string_view replacement = "\uFFFD";

/// The bytes of the control character that starts this valid UTF-8, or 0 if none does.
size_t control_length(std::string_view text) {
    const auto first = uint8_t(text[0]);
    if (first == 0xC2) return uint8_t(text[1]) < 0xA0 ? 2 : 0;  // U+0080 to U+009F
    return (first < ' ' && first != '\t' && first != '\n') || first == 0x7F ? 1 : 0;
}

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

std::string printable(std::string_view text) {
    std::string shown;
    const auto spell_out = [&](std::string_view bytes) {
        for (const char byte : bytes) shown += fmt::format("\\x{:02x}", uint8_t(byte));
    };
    while (!text.empty()) {
        const auto valid = size_t(utf8::find_invalid(text.begin(), text.end()) - text.begin());
        for (size_t at = 0; at < valid;) {
            const size_t control = control_length(text.substr(at));
            spell_out(text.substr(at, control));
            at += control;
            if (control == 0) shown += text[at++];
        }
        spell_out(text.substr(valid, 1));
        text.remove_prefix(std::min(valid + 1, text.size()));
    }
    return shown;
}

std::string printable_json(std::string_view json) {
    std::string shown;
    shown.reserve(json.size());
    for (size_t at = 0; at < json.size();) {
        const size_t control = control_length(json.substr(at));
        at += control;
        if (control == 0) {
            shown += json[at++];
        } else {
            shown += fmt::format("\\u{:04x}", uint8_t(json[at - 1]));
        }
    }
    return shown;
}

}  // namespace rekindle
