// TIFF images, through libtiff.
#pragma once

#include "import/library_formats.h"

namespace rekindle {

bool is_tiff(std::string_view bytes);

/// The file's first image. Grey and RGB keep their 16 bits or floats, and the rest becomes bytes.
StoredPixels decode_tiff(const std::filesystem::path& file, std::string_view bytes);

/// Zero if its header is damaged.
uint64_t claimed_tiff_pixels(const std::filesystem::path& file, std::string_view bytes);

}  // namespace rekindle
