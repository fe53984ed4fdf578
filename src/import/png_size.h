#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace rekindle {

/// Throws `InputError` if a PNG file's data unpacks to far more than an image of this size can
/// hold. stb would keep all of it in memory; this keeps none.
void check_png_data_size(const std::filesystem::path& file, std::string_view contents,
                         uint64_t width, uint64_t height);

}  // namespace rekindle
