// The JSON report that `render` and `compare` share. docs/report.md describes its keys.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "rekindle/look.h"
#include "render/session.h"

namespace rekindle {

using Json = nlohmann::ordered_json;

/// What a report says about where its figures come from.
struct Provenance {
    std::string scene;  ///< as the user named it
    std::string command;
    DeviceInfo device;
    size_t primitives = 0;
    double load_seconds = 0;
    std::vector<std::string> warnings;
    double build_seconds = 0;  ///< the part of `load_seconds` that came after reading
};

/// A report with an empty list of "runs".
Json report_json(const Provenance& provenance, const RenderSettings& settings);
Json run_json(const RunReport& run);
Json lanes_json(const LaneCounts& lanes);
Json or_null(std::optional<double> value);
Json look_json(const Look& look);

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json);

}  // namespace rekindle
