// Reading PNG, JPEG, WebP, TIFF, KTX2, TGA, BMP, HDR, EXR and PFM files. The contents decide the
// format, not the name. All of these throw `InputError` for a file that cannot be used.
#pragma once

#include <filesystem>
#include <string>

#include "core/vector.h"
#include "rekindle/image.h"
#include "rekindle/materials.h"

namespace rekindle {

enum class BitmapUse : uint8_t {
    Colour,
    Raw,
    Opacity,  ///< the alpha channel if any pixel is transparent, otherwise the raw values
    Alpha,    ///< the alpha channel, or one white pixel if nothing is transparent
};

/// A texture, without its alpha channel. Integers are sRGB-encoded colours unless `raw`; 8 bits
/// stay bytes and 16 bits become floats. Negative colours, which lossy compression leaves, become
/// zero. A value that is not finite is an error, unless there are `warnings` to add to. Then NaN
/// becomes zero, and infinity 65,504, the largest half float, or the image's largest value.
Bitmap read_bitmap(const std::filesystem::path& file, bool raw,
                   std::vector<std::string>* warnings = nullptr);

/// As `read_bitmap`, for any use of an image that is in memory. Errors call it `file`.
Bitmap decode_bitmap(const std::filesystem::path& file, std::string_view contents, BitmapUse use,
                     std::vector<std::string>* warnings = nullptr);

/// Linear RGB for comparisons, with floats exactly as the file has them.
Image read_image(const std::filesystem::path& file);

/// The pixels that a compressed image's header claims, without decoding it. Zero if there is no
/// such header; reading the image says why. An image that is in memory gives its `contents`.
uint64_t claimed_pixels(const std::filesystem::path& file,
                        std::optional<std::string_view> contents);

/// Decodes an sRGB value between 0 and 1.
float linear_from_srgb(float encoded);

}  // namespace rekindle
