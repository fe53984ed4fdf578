#include "import/mitsuba/parameters.h"

#include "core/error.h"
#include "import/text.h"

namespace rekindle::mitsuba {

Parameters::Parameters(const ImportOptions& options) {
    for (const auto& [name, value] : options.defines) parameters_[name] = {value, true};
}

void Parameters::add_default(std::string_view name, std::string_view value) {
    parameters_.try_emplace(std::string(name), Parameter{std::string(value)});
}

std::string Parameters::substitute(std::string_view text, const Place& place) {
    constexpr size_t longest_value = size_t(1) << 20;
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
        // Names that are prefixes of one text sort by length, so the last match is the longest.
        auto match = parameters_.rbegin();
        while (match != parameters_.rend() && !text.starts_with(match->first)) ++match;
        if (match == parameters_.rend()) {
            const std::string name(text.substr(0, text.find_first_of(" ,./\\$")));
            place.fail("$" + name + " has no value; add a <default> or pass -D " + name + "=VALUE");
        }
        match->second.used = true;
        result.append(match->second.value);
        text.remove_prefix(match->first.size());
        if (result.size() > longest_value) place.fail("the parameters expand to more than 1 MiB");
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
    throw OptionError("-D " + comma_list(unknown) + ": " + file.string() +
                      " uses no such parameter; it has " +
                      (known.empty() ? "none" : comma_list(known)));
}

}  // namespace rekindle::mitsuba
