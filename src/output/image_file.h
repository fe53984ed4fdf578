// PNG, EXR and PFM files. Their bytes depend on the image alone.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/vector.h"
#include "rekindle/image.h"
#include "film/srgb.h"

namespace rekindle {

enum class ImageFormat : uint8_t { Png, Exr, Pfm };

std::optional<ImageFormat> image_format(const std::filesystem::path& path);
/// Whether the name ends in .png, .exr or .pfm, in any case.
bool is_image_name(const std::filesystem::path& path);
/// Throws an `OptionError` if it does not.
void require_image_format(const std::filesystem::path& path);

/// An 8-bit sRGB file. Values are clamped to [0, 1], and NaN is black.
std::string encode_png(const Image& image);
std::string encode_png(const Picture& picture);

/// The names of the channels that an image's first one to three components become.
struct ExrLayer {
    std::vector<std::string> channels;
    Image image;
};
using ExrAttributes = std::map<std::string, std::string>;

/// The layers must be of one size.
std::string encode_exr(std::span<const ExrLayer> layers, const ExrAttributes& attributes);

/// Writes the format that the name asks for, whole or not at all. EXR and PFM hold the linear
/// 32-bit values as they are.
void write_image(const std::filesystem::path& path, const Image& image);

}  // namespace rekindle
