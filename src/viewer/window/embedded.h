// Files that are built into the program, so that it finds them wherever it is installed.
#pragma once

#include <string_view>

namespace rekindle::viewer::embedded {

std::string_view vertex_shader();
std::string_view fragment_shader();
std::string_view regular_font();
std::string_view medium_font();

}  // namespace rekindle::viewer::embedded
