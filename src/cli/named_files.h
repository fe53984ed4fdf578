#pragma once

#include <filesystem>
#include <vector>

namespace rekindle {

using Paths = std::vector<std::filesystem::path>;

/// Whether both name one file, which need not exist.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws unless each output can be written, and takes the place of no input and no other output.
void check_outputs(const Paths& outputs, Paths inputs);

}  // namespace rekindle
