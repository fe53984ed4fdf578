// Numbers in binary files.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

namespace rekindle {

/// The number that starts at `bytes`, which need not be aligned.
template <typename Number>
Number load_number(const char* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> copy;
    std::copy_n(bytes, copy.size(), copy.begin());
    if (order != std::endian::native) std::ranges::reverse(copy);
    return std::bit_cast<Number>(copy);
}

}  // namespace rekindle
