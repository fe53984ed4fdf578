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

std::string encode_png(const Image& image) {
    static const SrgbTable table;
    Picture picture{image.width, image.height, std::vector<Rgba8>(image.pixels.size())};
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        picture.pixels[i] = table.encode(image.pixels[i]);
    }
    return encode_png(picture);
}

std::string encode_png(const Picture& picture) {
    // stb_image_write counts bytes in an int.
    if (picture.pixels.size() > INT_MAX / 5) throw Error("the image is too large for PNG; use EXR");

    const int channels = picture.has_alpha ? 4 : 3;
    std::vector<uint8_t> codes(picture.pixels.size() * channels + 1);
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
        // Without alpha, the next pixel overwrites the fourth byte.
        std::memcpy(&codes[i * channels], &picture.pixels[i], sizeof(Rgba8));
    }

    constexpr int average_filter = 3;
    stbi_write_force_png_filter = average_filter;
    std::string bytes;
    const auto append = [](void* string, void* data, int size) {
        static_cast<std::string*>(string)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, picture.width, picture.height, channels, codes.data(),
                           0);
    if (bytes.empty()) throw Error("there is not enough memory to encode the PNG");
    return bytes;
}

}  // namespace rekindle
