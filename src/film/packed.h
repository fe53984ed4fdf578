// Arrays of integers without their zeros and leading zero bytes. What remains of a film is noise,
// which a general compressor would shrink little and slowly. docs/checkpoints.md has the layout.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rekindle {

std::string pack(std::span<const uint64_t> values);

/// Whether the bytes hold exactly `count` values.
bool is_packed(std::string_view bytes, size_t count);

/// Adds the values to `sums`. The bytes must hold as many as there are sums.
void add_packed(std::string_view bytes, std::span<uint64_t> sums);

}  // namespace rekindle
