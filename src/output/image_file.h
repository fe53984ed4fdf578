// PNG, EXR and PFM files. Their bytes depend on the image alone.
#pragma once

#include <filesystem>
#include <string>

#include "core/image.h"

namespace rekindle {

/// Whether the name ends in .png, .exr or .pfm, in any case.
bool is_image_name(const std::filesystem::path& path);
/// Throws an `OptionError` if it does not.
void require_image_format(const std::filesystem::path& path);

/// An 8-bit sRGB file. Values are clamped to [0, 1], and NaN is black.
std::string encode_png(const Image& image);

/// Writes the format that the name asks for, whole or not at all. EXR and PFM hold the linear
/// 32-bit values as they are.
void write_image(const std::filesystem::path& path, const Image& image);

}  // namespace rekindle
