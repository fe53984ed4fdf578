// PNG, EXR and PFM files. Their bytes depend on the image alone.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/vector.h"
#include "film/srgb.h"
#include "rekindle/files.h"
#include "rekindle/options.h"

namespace rekindle {

/// Throws an `OptionError` unless the name ends in .png, .exr or .pfm.
void require_image_format(const std::filesystem::path& path);

/// An 8-bit sRGB file. Values are clamped to [0, 1], and NaN is black.
std::string encode_png(const Image& image);
/// A 16-bit grey file of numbers, which claims no colour space.
std::string encode_png(std::span<const uint16_t> codes, ImageSize size);

/// The names of the channels that an image's first one to three components become.
struct ExrLayer {
    std::vector<std::string> channels;
    Image image;
};
using ExrAttributes = std::map<std::string, std::string>;

/// Where a crop lies: its top left pixel is (x, y) of the whole image.
struct CropPlace {
    ImageSize whole;
    int x = 0, y = 0;
};

/// The layers must be of one size. They are the data window, and the whole image is the display
/// window.
std::string encode_exr(std::span<const ExrLayer> layers, const ExrAttributes& attributes,
                       const std::optional<CropPlace>& place = {});

}  // namespace rekindle
