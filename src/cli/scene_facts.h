// What `rekindle info SCENE` says. docs/command-line.md describes the keys.
#pragma once

#include "report/report.h"

namespace rekindle {

/// Builds the scene on the CPU, to measure the memory that any device would need for it.
Json scene_facts(const SceneDescription& scene);

/// Those facts, for people.
std::string scene_summary(const Json& facts);

/// A line of a summary, with its label in a column.
std::string summary_line(std::string_view label, const std::string& text);

}  // namespace rekindle
