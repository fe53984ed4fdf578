// The image formats behind bitmap_file.h that have a library of their own: WebP, TIFF and KTX2.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace rekindle {

/// Rows from the top, with 1 to 4 channels. If their number is even, the last one is alpha.
struct StoredPixels {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::variant<std::vector<uint8_t>, std::vector<uint16_t>, std::vector<float>> values = {};
};

/// Whether this build has libktx.
bool can_decode_ktx2();

/// Nothing if the bytes start as none of these formats. Throws `InputError` if they are damaged.
std::optional<StoredPixels> decode_with_library(const std::filesystem::path& file,
                                                std::string_view bytes);

/// The pixels that the header claims, or zero. Without `contents`, it reads the file.
uint64_t claimed_library_pixels(const std::filesystem::path& file,
                                std::optional<std::string_view> contents);

}  // namespace rekindle
