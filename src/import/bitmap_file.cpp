#include "import/bitmap_file.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "import/files.h"
#include "import/float_formats.h"
#include "import/library_formats.h"
#include "import/limits.h"
#include "import/png_unpack.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_decode(const fs::path& file) {
    const char* reason = stbi_failure_reason();
    if (reason != nullptr && std::string_view(reason) == "too large")
        limits::image_pixels.fail({file});
    throw InputError(
        file, std::string("not a whole PNG, JPEG, WebP, TIFF, TGA, BMP, HDR, EXR or PFM image (") +
                  (reason != nullptr ? reason : "unknown image type") + ")");
}

template <typename Value>
bool has_transparency(std::span<const Value> values, int channels) {
    if (channels % 2 != 0) return false;
    constexpr Value opaque = std::is_integral_v<Value> ? std::numeric_limits<Value>::max() : 1;
    for (size_t i = channels - 1; i < values.size(); i += channels) {
        if (values[i] != opaque) return true;
    }
    return false;
}

template <typename Value>
std::vector<Value> select_channels(std::span<const Value> values, int stride, int first,
                                   int count) {
    if (count == stride) return {values.begin(), values.end()};
    std::vector<Value> selected;
    selected.reserve(values.size() / stride * count);
    for (size_t pixel = 0; pixel < values.size(); pixel += stride) {
        for (int i = 0; i < count; ++i) selected.push_back(values[pixel + first + i]);
    }
    return selected;
}

std::vector<float> widen(const std::vector<uint16_t>& values, bool srgb) {
    std::vector<float> table(65536);
    for (size_t i = 0; i < table.size(); ++i) {
        const float value = float(i) / 65535;
        table[i] = srgb ? linear_from_srgb(value) : value;
    }
    std::vector<float> floats;
    floats.reserve(values.size());
    for (const uint16_t value : values) floats.push_back(table[value]);
    return floats;
}

/// Fills a bitmap that has its size, from pixels of `stored` channels.
template <typename Value>
Bitmap to_bitmap(Bitmap bitmap, std::span<const Value> all, int stored, BitmapUse use) {
    const bool alpha = use >= BitmapUse::Opacity && has_transparency(all, stored);
    if (use == BitmapUse::Alpha && !alpha) return {1, 1, 1, std::vector<uint8_t>{255}};
    bitmap.channels = alpha || stored < 3 ? 1 : 3;
    auto values = select_channels(all, stored, alpha ? stored - 1 : 0, bitmap.channels);
    if constexpr (std::is_same_v<Value, uint16_t>) {
        bitmap.values = widen(values, use == BitmapUse::Colour);
    } else {
        bitmap.values = std::move(values);
        bitmap.srgb = std::is_same_v<Value, uint8_t> && use == BitmapUse::Colour;
    }
    return bitmap;
}

/// A file's bytes, as stb asks for them. stb reads the missing end of a TGA, BMP, HDR or JPEG
/// file as zeros and reports no error, so this notes whether it asked for more than there is.
struct StbSource {
    std::span<const stbi_uc> rest;
    /// stb's read-ahead buffer. A short read into it is normal, as long as one byte arrives.
    const char* buffer = nullptr;
    bool ran_out = false;
    char filler = 0;

    static int read(void* user, char* to, int wanted) {
        auto& source = *static_cast<StbSource*>(user);
        if (source.buffer == nullptr) source.buffer = to;
        const auto count = int(std::min(size_t(wanted), source.rest.size()));
        source.ran_out |= count < (to == source.buffer ? 1 : wanted);
        if (count == 0 && wanted > 0) {
            // Past the end, stb's HDR loader would loop forever on zeros, and its GIF loader on
            // ones, so the two alternate.
            *to = source.filler ^= 1;
            return 1;
        }
        std::copy_n(source.rest.begin(), count, to);
        skip(user, count);
        return count;
    }
    static void skip(void* user, int count) {
        auto& rest = static_cast<StbSource*>(user)->rest;
        rest = rest.subspan(std::min(size_t(count), rest.size()));
    }
    static int is_at_end(void* user) { return int(static_cast<StbSource*>(user)->rest.empty()); }
};

/// Decodes with one of stb's loaders, which gives values of type `Value`.
template <typename Value>
Bitmap decode_with(Value* (*load)(const stbi_io_callbacks*, void*, int*, int*, int*, int),
                   const fs::path& file, std::span<const stbi_uc> bytes, BitmapUse use) {
    Bitmap bitmap;
    int stored = 0;
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::is_at_end};
    StbSource source{bytes};
    const std::unique_ptr<Value, void (*)(void*)> data(
        load(&callbacks, &source, &bitmap.width, &bitmap.height, &stored, 0), stbi_image_free);
    if (source.ran_out) throw InputError(file, "the image is cut short");
    if (!data) fail_to_decode(file);
    const std::span<const Value> all(data.get(), size_t(bitmap.width) * bitmap.height * stored);

    return to_bitmap(std::move(bitmap), all, stored, use);
}

std::span<const stbi_uc> as_stb_bytes(std::string_view contents) {
    return {reinterpret_cast<const stbi_uc*>(contents.data()), contents.size()};
}

constexpr std::string_view png_signature = "\x89PNG";

bool is_exr(std::string_view contents) { return contents.starts_with("\x76\x2F\x31\x01"); }

/// No file of this format packs more pixels into a byte.
int64_t most_pixels_in_a_byte(std::string_view contents) {
    // Deflate shrinks at most 1032-fold, and a pixel may be one bit.
    if (contents.starts_with(png_signature) || contents.starts_with("GIF"))
        return int64_t{1032} * 8;
    if (contents.starts_with("\xFF")) return 1024;  // a JPEG spends a bit on each block of 64
    if (contents.starts_with("#?")) return 16;      // a run of 127 in an HDR takes 8 bytes
    return 64;                                      // a run of 128 in a TGA takes 2 bytes
}

Bitmap decode(const fs::path& file, std::string_view contents, BitmapUse use) {
    if (const auto image = decode_with_library(file, contents)) {
        const auto convert = [&](const auto& values) {
            return to_bitmap({image->width, image->height, 0, {}}, std::span(values),
                             image->channels, use);
        };
        return std::visit(convert, image->values);
    }
    if (is_exr(contents)) return read_exr(file);
    if (contents.starts_with("PF") || contents.starts_with("Pf")) return decode_pfm(file, contents);
    if (contents.size() > size_t(std::numeric_limits<int>::max())) {
        throw InputError(file, "an image in this format may take at most 2 GiB");
    }

    const std::span bytes = as_stb_bytes(contents);
    const auto size = int(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) == 0) {
        // stbi_info does not say why it failed, so the loader is run for its message.
        decode_with(stbi_load_from_callbacks, file, bytes, use);
        fail_to_decode(file);
    }
    check_image_size(file, width, std::abs(int64_t(height)));  // a top-down BMP's is negative
    if (width * std::abs(int64_t(height)) > size * most_pixels_in_a_byte(contents)) {
        throw LimitError(file, "the image is cut short: its header claims too many pixels");
    }
    const std::optional<std::string> unpacked = contents.starts_with(png_signature)
                                                    ? unpack_png(file, contents, width, height)
                                                    : std::nullopt;
    const std::span plain = unpacked ? as_stb_bytes(*unpacked) : bytes;
    if (stbi_is_hdr_from_memory(bytes.data(), size) != 0) {
        return decode_with(stbi_loadf_from_callbacks, file, bytes, use);
    }
    if (stbi_is_16_bit_from_memory(bytes.data(), size) != 0) {
        return decode_with(stbi_load_16_from_callbacks, file, plain, use);
    }
    return decode_with(stbi_load_from_callbacks, file, plain, use);
}

/// Gives a finite value to a sun that overflowed the half floats of its file.
void limit_infinities(const fs::path& file, std::vector<float>& values,
                      std::vector<std::string>& warnings) {
    const auto count = std::ranges::count_if(values, [](float value) { return std::isinf(value); });
    if (count == 0) return;
    constexpr float largest_half = 65504;
    float largest = largest_half;
    for (const float value : values) {
        if (std::isfinite(value)) largest = std::max(largest, value);
    }
    for (float& value : values) {
        if (std::isinf(value)) value = std::copysign(largest, value);
    }
    warnings.push_back(fmt::format("{} of the values in {} are infinite, and count as {}", count,
                                   file.string(), largest));
}

void clear_nans(const fs::path& file, std::vector<float>& values,
                std::vector<std::string>& warnings) {
    const auto is_nan = [](float value) { return std::isnan(value); };
    const auto count = std::ranges::count_if(values, is_nan);
    if (count == 0) return;
    std::ranges::replace_if(values, is_nan, 0.0F);
    warnings.push_back(fmt::format("{} of the values in {} are not numbers, and count as 0", count,
                                   file.string()));
}

}  // namespace

Bitmap decode_bitmap(const fs::path& file, std::string_view contents, BitmapUse use,
                     std::vector<std::string>* warnings) {
    Bitmap bitmap = decode(file, contents, use);
    auto* floats = std::get_if<std::vector<float>>(&bitmap.values);
    if (floats == nullptr) return bitmap;
    if (warnings != nullptr) {
        limit_infinities(file, *floats, *warnings);
        clear_nans(file, *floats, *warnings);
    }
    if (use == BitmapUse::Colour && is_exr(contents)) convert_primaries(file, bitmap);
    for (float& value : *floats) {
        if (!std::isfinite(value)) {
            const auto pixel = (&value - floats->data()) / bitmap.channels;
            throw InputError(file, "the pixel at " + std::to_string(pixel % bitmap.width) + ", " +
                                       std::to_string(pixel / bitmap.width) + " is not finite");
        }
        if (value < 0 && use != BitmapUse::Raw) value = 0;
    }
    return bitmap;
}

Bitmap read_bitmap(const fs::path& file, bool raw, std::vector<std::string>* warnings) {
    return decode_bitmap(file, read_file(file), raw ? BitmapUse::Raw : BitmapUse::Colour, warnings);
}

Image read_image(const fs::path& file) {
    const Bitmap bitmap = decode(file, read_file(file), BitmapUse::Colour);
    const auto value = [&](size_t pixel, int channel) {
        const size_t i = pixel * bitmap.channels + channel % bitmap.channels;
        if (const auto* floats = std::get_if<std::vector<float>>(&bitmap.values)) {
            return (*floats)[i];
        }
        return linear_from_srgb(float(std::get<std::vector<uint8_t>>(bitmap.values)[i]) / 255);
    };
    Image image{bitmap.width, bitmap.height,
                std::vector<Rgb>(size_t(bitmap.width) * bitmap.height)};
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = {value(i, 0), value(i, 1), value(i, 2)};
    }
    return image;
}

uint64_t claimed_pixels(const fs::path& file, std::optional<std::string_view> contents) {
    if (const uint64_t pixels = claimed_library_pixels(file, contents)) return pixels;
    int width = 0;
    int height = 0;
    if (contents) {
        stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(contents->data()),
                              int(std::min<size_t>(contents->size(), INT32_MAX)), &width, &height,
                              nullptr);
    } else if (stbi_info(file.c_str(), &width, &height, nullptr) == 0) {
        return claimed_exr_pixels(file);
    }
    if (width != 0) check_image_size(file, width, std::abs(int64_t(height)));
    return width * std::abs(int64_t(height));
}

float linear_from_srgb(float encoded) {
    return float(encoded <= 0.04045F ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4));
}

}  // namespace rekindle
