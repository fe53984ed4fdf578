#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "plot/escape.h"
#include "rekindle/describe.h"
#include "rekindle/version.h"
#include "report/report.h"

namespace rekindle {

/// A line of a summary, with its label in a column.
inline std::string summary_line(std::string_view label, const std::string& text) {
    return fmt::format("{:<12}{}\n", label, printable(text));
}

/// The report has the members of `keys`, after the schema and the version.
inline Facts make_facts(std::string summary, const Json& keys) {
    Json report{{"schema", 1}, {"version", version()}};
    report.update(keys);
    return {std::move(summary), to_text(report)};
}

}  // namespace rekindle
