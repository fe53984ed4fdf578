// What the variants of every algorithm here have in common.
#pragma once

#include <string_view>

#include "core/portable.h"

namespace rekindle {

/// A variant, and what the command line and the reports call it.
template <class Method>
struct MethodName {
    Method method;
    std::string_view name;
};

/// Throws `Error` if `size` items are more than the `capacity` that scratch memory was made for.
void check_capacity(std::string_view algorithm, uint32_t size, uint32_t capacity);

}  // namespace rekindle
