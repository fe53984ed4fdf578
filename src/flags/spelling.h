// The library's options as a command line spells them.
#pragma once

#include <initializer_list>

#include "rekindle/option_table.h"

namespace rekindle {

using OptionGroups = std::initializer_list<OptionGroup>;

/// "--max-depth" for "max_depth".
std::string flag_of(std::string_view keyword);

/// A message of the library, with a flag in place of each `keyword`.
std::string with_flags(std::string message);

/// Quotes a word for a POSIX shell, if it needs that.
std::string shell_quote(const std::string& word);

/// The flags that give these groups of options their values, each after a space.
std::string flags_for(const RenderRequest& request, OptionGroups groups);

}  // namespace rekindle
