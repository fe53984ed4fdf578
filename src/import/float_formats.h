// The floating-point image formats behind bitmap_file.h.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/vector.h"
#include "rekindle/materials.h"

namespace rekindle {

/// Throws `InputError` unless an image of this size may be loaded.
void check_image_size(const std::filesystem::path& file, int64_t width, int64_t height);

/// The data window of an EXR file: its RGB channels, those of its first layer, or its luminance.
Bitmap read_exr(const std::filesystem::path& file);

/// Whether this is an EXR file whose `chromaticities` are not sRGB's.
bool has_other_primaries(const std::filesystem::path& file);
/// Takes the finite colours of an EXR file's image to sRGB's primaries.
void convert_primaries(const std::filesystem::path& file, Bitmap& image);

/// Zero if the file has no valid EXR header.
uint64_t claimed_exr_pixels(const std::filesystem::path& file);

Bitmap decode_pfm(const std::filesystem::path& file, std::string_view bytes);

}  // namespace rekindle
