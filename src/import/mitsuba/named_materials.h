// The metals and indices of refraction that Mitsuba scenes call by name, in any letter case.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/vector.h"

namespace rekindle::mitsuba {

struct Metal {
    std::string_view name;
    Rgb eta, k;
};

std::optional<Metal> find_metal(std::string_view name);
std::optional<double> find_index_of_refraction(std::string_view name);

/// The known names with commas between them, for messages.
std::string metal_names();
std::string index_of_refraction_names();

}  // namespace rekindle::mitsuba
