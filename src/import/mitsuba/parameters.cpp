#include "import/mitsuba/parameters.h"

#include <algorithm>

#include "import/limits.h"
#include "import/text.h"
#include "rekindle/error.h"

namespace rekindle::mitsuba {

Parameters::Parameters(const ImportOptions& options) {
    for (const auto& [name, value] : options.defines) parameters_[name] = {value, true};
}

void Parameters::add_default(std::string_view name, std::string_view value) {
    parameters_.try_emplace(std::string(name), Parameter{std::string(value)});
}

/// The parameter with the longest name that `text` starts with. The best candidate is the last name
/// that sorts no later than `text`. If it is no prefix, a prefix can only lie within what the two
/// have in common, so the search repeats on that.
Parameters::Table::iterator Parameters::longest_prefix(std::string_view text) {
    for (auto next = parameters_.upper_bound(text); next != parameters_.begin();
         next = parameters_.upper_bound(text)) {
        const std::string& name = (--next)->first;
        if (text.starts_with(name)) return next;
        text = {text.begin(), std::ranges::mismatch(text, name).in1};
    }
    return parameters_.end();
}

std::string Parameters::substitute(std::string_view text, const Element& element) {
    std::string result;
    for (size_t dollar = text.find('$'); dollar != std::string_view::npos;
         dollar = text.find('$')) {
        const bool escaped = dollar > 0 && text[dollar - 1] == '\\';
        result.append(text.substr(0, dollar - size_t(escaped)));
        text.remove_prefix(dollar + 1);
        if (escaped) {
            result.push_back('$');
            continue;
        }
        const auto match = longest_prefix(text);
        if (match == parameters_.end()) {
            const std::string name(text.substr(0, text.find_first_of(" ,./\\$")));
            element.fail("$" + name + " has no value; add a <default> or pass `defines` " + name +
                         "=VALUE");
        }
        match->second.used = true;
        limits::parameter_bytes.check(substituted_ += match->second.value.size(), element.place());
        result.append(match->second.value);
        text.remove_prefix(match->first.size());
    }
    return result.append(text);
}

void Parameters::check_all_used(const std::filesystem::path& file) const {
    std::vector<std::string_view> known;
    std::vector<std::string_view> unknown;
    for (const auto& [name, parameter] : parameters_) {
        if (parameter.used) known.push_back(name);
        if (!parameter.used && parameter.from_option) unknown.push_back(name);
    }
    if (unknown.empty()) return;
    throw OptionError("`defines` " + comma_list(unknown) + ": " + file.string() +
                      " uses no such parameter; it has " +
                      (known.empty() ? "none" : comma_list(known)));
}

}  // namespace rekindle::mitsuba
