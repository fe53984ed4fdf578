#pragma once

#include <nlohmann/json.hpp>

#include "plot/escape.h"

namespace rekindle::viewer {

using Json = nlohmann::ordered_json;

/// As the library writes its reports.
inline std::string json_text(const Json& json) {
    return printable_json(json.dump(2, ' ', false, Json::error_handler_t::replace)) + "\n";
}

}  // namespace rekindle::viewer
