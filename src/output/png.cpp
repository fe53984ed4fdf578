// On a GPU, stb_image_write's defaults take about as long as a render. So the sRGB curve comes from
// a table, every row gets one filter, and zlib does the compression.
#include <zlib.h>

#include <climits>
#include <cstdlib>
#include <cstring>

#include "output/image_file.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

/// The signature and the IHDR chunk, which come first.
constexpr size_t png_header_bytes = 33;
/// Its length, its type, the perceptual rendering intent, and its checksum.
constexpr std::string_view srgb_chunk{"\0\0\0\1sRGB\0\xAE\xCE\x1C\xE9", 13};

/// A zlib stream from `malloc`, or null. Noise leaves few repeats to find, so it seeks only runs.
uint8_t* compress_runs(uint8_t* data, int size, int* compressed_size, int /*quality*/) {
    z_stream stream{};
    if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK) return nullptr;
    stream.next_in = data;
    stream.avail_in = size;
    stream.avail_out = deflateBound(&stream, size);
    auto* const compressed = static_cast<uint8_t*>(std::malloc(stream.avail_out));
    stream.next_out = compressed;
    deflate(&stream, Z_FINISH);
    *compressed_size = int(stream.total_out);
    deflateEnd(&stream);
    return compressed;
}

}  // namespace
}  // namespace rekindle

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS rekindle::compress_runs
#define STBIW_CRC32(data, size) crc32(0, data, size)
#include <stb_image_write.h>

namespace rekindle {
namespace {

/// stb_image_write counts bytes in an int.
void require_png_size(size_t pixels) {
    if (pixels > INT_MAX / 5) throw Error("the image is too large for PNG; use EXR");
}

std::string encode_channels(const uint8_t* codes, ImageSize size, int channels) {
    constexpr int average_filter = 3;
    // Set only once, since several threads may encode.
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = average_filter;
    std::string bytes;
    const auto append = [](void* string, void* data, int count) {
        static_cast<std::string*>(string)->append(static_cast<const char*>(data), count);
    };
    stbi_write_png_to_func(append, &bytes, size.width, size.height, channels, codes, 0);
    if (bytes.empty()) throw Error("there is not enough memory to encode the PNG");
    return bytes;
}

}  // namespace

/// PNG's filters see only bytes, so this is a file of 8-bit grey and alpha with another header.
std::string encode_png(std::span<const uint16_t> codes, ImageSize size) {
    require_png_size(codes.size());
    std::vector<uint8_t> pairs(2 * codes.size());
    for (size_t i = 0; i < codes.size(); ++i) {
        pairs[2 * i] = uint8_t(codes[i] >> 8);
        pairs[2 * i + 1] = uint8_t(codes[i]);
    }
    std::string bytes = encode_channels(pairs.data(), size, 2);
    constexpr size_t chunk_type = 12;
    constexpr size_t bit_depth = 24;
    constexpr size_t checksum = png_header_bytes - 4;
    bytes[bit_depth] = 16;
    bytes[bit_depth + 1] = 0;  // the colour type: grey
    const uLong sum =
        crc32(0, reinterpret_cast<const Bytef*>(&bytes[chunk_type]), checksum - chunk_type);
    for (size_t i = 0; i < 4; ++i) bytes[checksum + i] = char(sum >> (24 - 8 * i));
    return bytes;
}

std::string encode_png(const Image& image) {
    static const SrgbTable table;
    Picture picture{image.width, image.height, std::vector<Rgba8>(image.pixels.size())};
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        picture.pixels[i] = table.encode(image.pixels[i]);
    }
    return encode_png(picture);
}

std::string encode_png(const Picture& picture) {
    require_png_size(picture.pixels.size());
    const int channels = picture.has_alpha ? 4 : 3;
    std::vector<uint8_t> codes(picture.pixels.size() * channels + 1);
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
        // Without alpha, the next pixel overwrites the fourth byte.
        std::memcpy(&codes[i * channels], &picture.pixels[i], sizeof(Rgba8));
    }

    std::string bytes = encode_channels(codes.data(), {picture.width, picture.height}, channels);
    bytes.insert(png_header_bytes, srgb_chunk);
    return bytes;
}

}  // namespace rekindle
