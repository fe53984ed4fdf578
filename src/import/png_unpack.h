#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rekindle {

/// The same PNG image with its data unpacked, which stb then only copies. Left to itself, stb would
/// unpack any amount. Throws `InputError` as soon as there is far more than an image of this size
/// can hold. It gives nothing for a file that is cut short.
std::optional<std::string> unpack_png(const std::filesystem::path& file, std::string_view contents,
                                      uint64_t width, uint64_t height);

}  // namespace rekindle
