#pragma once

#include <cstdlib>
#include <filesystem>

namespace rekindle::test {

/// A file of the checkout. Set `REKINDLE_SOURCE` to run tests that were built somewhere else.
inline std::filesystem::path source_path(const std::filesystem::path& relative) {
    const char* moved = std::getenv("REKINDLE_SOURCE");
    return std::filesystem::absolute(moved != nullptr ? moved : REKINDLE_SOURCE_DIR) / relative;
}

}  // namespace rekindle::test
