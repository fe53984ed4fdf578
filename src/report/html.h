// The parts of a page that needs no other file, no network and no script.
#pragma once

#include <string>
#include <vector>

namespace rekindle::html {

// Arguments named `html` or `figures` are markup. All others are plain text.

std::string element(std::string_view tag, std::string_view text);
/// `columns` is "one", "two" or "three".
std::string grid(std::string_view columns, const std::string& figures);
std::string section(std::string_view title, std::string_view text, const std::string& html);

struct Heading {
    std::string title;  ///< of the window
    std::string conditions;
    std::string finding;
    std::vector<std::string> further_findings;
};

std::string page(const Heading& heading, const std::string& html);

}  // namespace rekindle::html
