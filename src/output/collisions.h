// Keeps outputs from taking the place of inputs, or of each other.
#pragma once

#include "rekindle/files.h"

namespace rekindle {

/// Whether both name one file, which need not exist.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws an `OptionError` if an output is one of the inputs, under whatever name. The message says
/// that it `is_what`.
void require_apart(const Paths& outputs, const Paths& inputs, std::string_view is_what);

/// Makes it and those above it, or throws an `Error` that names it.
void make_folder(const std::filesystem::path& folder);

}  // namespace rekindle
