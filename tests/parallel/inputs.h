#pragma once

#include <array>
#include <random>
#include <vector>

#include "device/buffer.h"
#include "support/devices.h"

namespace rekindle::test {

/// Nothing, parts of a warp, and either side of a block, of a tile, and of a second level of tiles.
inline constexpr std::array<uint32_t, 12> awkward_sizes{0,   1,   31,   32,   33,   255,
                                                        256, 257, 1000, 4096, 4099, 70001};

/// Whole numbers from `low` to `high`. Small ones add up exactly in any order, even as floats.
template <class T>
std::vector<T> random_integers(uint32_t size, int64_t low, int64_t high) {
    std::mt19937_64 random(size);
    std::vector<T> values(size);
    for (T& value : values) value = T(low + int64_t(random() % uint64_t(high - low + 1)));
    return values;
}

/// Of exactly that size, so that a sanitizer sees any access past the end.
template <class T>
Buffer<T> on_device(Device& device, const std::vector<T>& values) {
    return Buffer<T>(device, std::span<const T>(values), "a test");
}

}  // namespace rekindle::test
