// On a GPU, stb_image_write's defaults take about as long as a render. So the sRGB curve comes from
// a table, every row gets one filter, and zlib does the compression.
#include <zlib.h>

#include <array>
#include <climits>
#include <cmath>
#include <cstdlib>

#include "core/error.h"
#include "output/image_file.h"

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
namespace {

/// Rounds linear values to the nearest 8-bit sRGB code.
class SrgbTable {
public:
    SrgbTable() {
        for (int code = 0; code < 255; ++code) {
            const double v = (code + 0.5) / 255;
            code_end_[code] = v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
        }
        code_end_[255] = infinity;
        for (int bin = 1; bin <= bins; ++bin) {
            first_code_[bin] = step(first_code_[bin - 1], float(bin) / bins);
        }
    }

    uint8_t encode(float linear) const {
        const float value = clamp(linear, 0.0F, 1.0F);
        return step(first_code_[int(value * bins)], value);
    }

private:
    /// The narrowest code spans 1/3295, so a bin holds the end of at most one.
    static constexpr int bins = 4096;

    uint8_t step(uint8_t code, float value) const { return code + int(value >= code_end_[code]); }

    std::array<double, 256> code_end_{};
    std::array<uint8_t, bins + 1> first_code_{};
};

}  // namespace

std::string encode_png(const Image& image) {
    // stb_image_write counts bytes in an int.
    if (image.pixels.size() > INT_MAX / 5) throw Error("the image is too large for PNG; use EXR");

    static const SrgbTable table;
    std::vector<std::array<uint8_t, 3>> codes(image.pixels.size());
    for (size_t i = 0; i < codes.size(); ++i) {
        const Rgb pixel = image.pixels[i];
        codes[i] = {table.encode(pixel.x), table.encode(pixel.y), table.encode(pixel.z)};
    }

    constexpr int average_filter = 3;
    stbi_write_force_png_filter = average_filter;
    std::string bytes;
    const auto append = [](void* string, void* data, int size) {
        static_cast<std::string*>(string)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, image.width, image.height, 3, codes.data(), 0);
    if (bytes.empty()) throw Error("there is not enough memory to encode the PNG");
    return bytes;
}

}  // namespace rekindle
