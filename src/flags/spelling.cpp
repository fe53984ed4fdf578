#include "flags/spelling.h"

#include <fmt/core.h>

#include <algorithm>

#include "plot/escape.h"

namespace rekindle {
namespace {

std::string flags_for_one(const RenderRequest& request, const OptionInfo& option) {
    std::string flags;
    for (const std::string& text : option_texts(request, option.name)) {
        flags += " " + flag_of(option.name);
        if (!option.placeholder.empty()) {
            flags += " " + shell_quote(text);
        } else if (text == "false") {
            flags += "=false";
        }
    }
    return flags;
}

/// In a shell's $'...', which can spell any byte in plain text.
std::string quote_bytes(const std::string& word) {
    std::string quoted = "$'";
    for (const char c : word) {
        const bool plain = c >= ' ' && c <= '~' && c != '\'' && c != '\\';
        quoted += plain ? std::string(1, c) : fmt::format("\\x{:02x}", uint8_t(c));
    }
    return quoted + "'";
}

}  // namespace

std::string flag_of(std::string_view keyword) {
    if (keyword == "defines") return "-D";
    std::string flag = "--" + std::string(keyword);
    std::ranges::replace(flag, '_', '-');
    return flag;
}

std::string with_flags(std::string message) {
    for (const OptionInfo* option : option_table()) {
        const std::string keyword = "`" + option->name + "`";
        for (size_t at = 0; (at = message.find(keyword, at)) != std::string::npos;) {
            message.replace(at, keyword.size(), flag_of(option->name));
        }
    }
    return message;
}

std::string shell_quote(const std::string& word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    if (printable(word) != word) return quote_bytes(word);
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

std::string flags_for(const RenderRequest& request, OptionGroups groups) {
    std::string flags;
    for (const OptionGroup group : groups) {
        for (const OptionInfo* option : option_table()) {
            if (option->group == group) flags += flags_for_one(request, *option);
        }
    }
    return flags;
}

}  // namespace rekindle
