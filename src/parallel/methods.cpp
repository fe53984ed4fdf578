#include "parallel/methods.h"

#include <fmt/core.h>

#include "rekindle/error.h"

namespace rekindle {

void check_capacity(std::string_view algorithm, uint32_t size, uint32_t capacity) {
    if (size <= capacity) return;
    throw Error(fmt::format("{} of {} items, with room for only {}", algorithm, size, capacity));
}

}  // namespace rekindle
