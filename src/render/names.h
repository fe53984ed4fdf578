// The words for choices on the command line and in reports, in the order of each enum.
#pragma once

#include <array>
#include <string_view>

namespace rekindle {

inline constexpr std::array<std::string_view, 2> sampler_names = {"sobol", "independent"};
inline constexpr std::array<std::string_view, 3> filter_names = {"box", "tent", "gaussian"};

}  // namespace rekindle
