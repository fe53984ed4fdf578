#include "import/tiff_file.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "import/float_formats.h"
#include "import/limits.h"

namespace rekindle {
namespace {

/// A TIFF file in memory. libtiff's messages go into errors, never to the terminal.
class TiffReader {
public:
    TiffReader(std::filesystem::path file, std::string_view bytes)
        : file_(std::move(file)), bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_message, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_message, this);
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), tmsize_t(most_unpacked_bytes()));
        tiff_.reset(TIFFClientOpenExt(
            "", "rm", this, read, read, seek, [](thandle_t) { return 0; },
            [](thandle_t self) { return toff_t(static_cast<TiffReader*>(self)->bytes_.size()); },
            nullptr, nullptr, options.get()));
        if (!tiff_) return;
        width_ = field<uint32_t>(TIFFTAG_IMAGEWIDTH);
        height_ = field<uint32_t>(TIFFTAG_IMAGELENGTH);
        if (pixels() == 0) return;
        check_image_size(file_, width_, height_);
        check_claim(pixels() / 8);
    }
    TiffReader(const TiffReader&) = delete;
    TiffReader& operator=(const TiffReader&) = delete;

    uint64_t pixels() const { return uint64_t{width_} * height_; }

    StoredPixels decode() {
        if (pixels() == 0) fail();
        const auto model = field<uint16_t>(TIFFTAG_PHOTOMETRIC);
        const int samples = field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        const int colours = model == PHOTOMETRIC_RGB ? 3 : model == PHOTOMETRIC_MINISBLACK ? 1 : 0;
        const int bits = field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const int format = field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
        if (colours > 0 && samples >= colours &&
            field<uint16_t>(TIFFTAG_ORIENTATION) == ORIENTATION_TOPLEFT) {
            const int channels = std::min(samples, colours + 1);
            if (format == SAMPLEFORMAT_UINT && bits == 8)
                return read_as<uint8_t>(samples, channels);
            if (format == SAMPLEFORMAT_UINT && bits == 16)
                return read_as<uint16_t>(samples, channels);
            if (format == SAMPLEFORMAT_IEEEFP && bits == 32)
                return read_as<float>(samples, channels);
        }
        return read_converted();
    }

private:
    static int keep_message(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                            va_list arguments) {
        auto& message = static_cast<TiffReader*>(self)->message_;
        std::vsnprintf(message.data(), message.size(), format, arguments);
        return 1;
    }

    static tmsize_t read(thandle_t self, void* to, tmsize_t wanted) {
        auto& reader = *static_cast<TiffReader*>(self);
        if (reader.position_ >= reader.bytes_.size()) return 0;
        const size_t count = reader.bytes_.copy(static_cast<char*>(to), wanted, reader.position_);
        reader.position_ += count;
        return tmsize_t(count);
    }

    static toff_t seek(thandle_t self, toff_t offset, int from) {
        auto& reader = *static_cast<TiffReader*>(self);
        const toff_t start = from == SEEK_SET   ? 0
                             : from == SEEK_CUR ? reader.position_
                                                : reader.bytes_.size();
        return reader.position_ = start + offset;
    }

    template <typename Value>
    Value field(uint32_t tag) const {
        Value value = 0;
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    /// LZW and deflate shrink less than 2048-fold. A small image may have a much larger tile.
    uint64_t most_unpacked_bytes() const { return (uint64_t{64} << 20) + 2048 * bytes_.size(); }

    void check_claim(uint64_t bytes) const {
        if (bytes <= most_unpacked_bytes()) return;
        throw LimitError(file_, "the image is cut short: its header claims too many pixels");
    }

    [[noreturn]] void fail() const {
        throw InputError(file_, std::string("not a usable TIFF image: ") + message_.data());
    }

    /// Keeps the first `channels` of the `samples`. The file has blocks, which are tiles or strips,
    /// and each holds either all samples or one.
    template <typename Value>
    StoredPixels read_as(int samples, int channels) {
        TIFF* tiff = tiff_.get();
        const bool tiled = TIFFIsTiled(tiff) != 0;
        const bool planar = field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const uint64_t columns = tiled ? field<uint32_t>(TIFFTAG_TILEWIDTH) : width_;
        const uint64_t rows = tiled ? field<uint32_t>(TIFFTAG_TILELENGTH)
                                    : std::min(field<uint32_t>(TIFFTAG_ROWSPERSTRIP), height_);
        if (columns == 0 || rows == 0) fail();
        check_image_size(file_, int64_t(columns), int64_t(rows));
        const size_t stride = planar ? 1 : samples;
        check_claim(columns * rows * stride * sizeof(Value));
        check_claim(pixels() * samples * sizeof(Value));
        std::vector<Value> block(columns * rows * stride);
        std::vector<Value> values(pixels() * channels);
        const auto read_block = [&](uint32_t left, uint32_t top, uint16_t plane) {
            const auto size = tmsize_t(block.size() * sizeof(Value));
            if ((tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane),
                                             block.data(), size)
                       : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane),
                                              block.data(), size)) < 0) {
                fail();
            }
            for (size_t y = top; y < std::min<size_t>(top + rows, height_); ++y) {
                for (size_t x = left; x < std::min<size_t>(left + columns, width_); ++x) {
                    std::copy_n(&block[((y - top) * columns + x - left) * stride],
                                planar ? 1 : channels,
                                &values[(y * width_ + x) * channels + plane]);
                }
            }
        };
        for (int plane = 0; plane < (planar ? channels : 1); ++plane) {
            for (uint32_t top = 0; top < height_; top += uint32_t(rows)) {
                for (uint32_t left = 0; left < width_; left += uint32_t(columns)) {
                    read_block(left, top, uint16_t(plane));
                }
            }
        }
        return {int(width_), int(height_), channels, std::move(values)};
    }

    /// Palettes, single bits, CMYK, JPEG's YCbCr and the like.
    StoredPixels read_converted() {
        check_claim(pixels());
        std::vector<uint32_t> packed(pixels());
        if (TIFFReadRGBAImageOriented(tiff_.get(), width_, height_, packed.data(),
                                      ORIENTATION_TOPLEFT, 1) == 0) {
            fail();
        }
        std::vector<uint8_t> values;
        values.reserve(4 * packed.size());
        for (const uint32_t pixel : packed) {
            for (const int shift : {0, 8, 16, 24}) values.push_back(uint8_t(pixel >> shift));
        }
        return {int(width_), int(height_), 4, std::move(values)};
    }

    std::filesystem::path file_;
    std::string_view bytes_;
    toff_t position_ = 0;
    std::array<char, 200> message_{};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
    uint32_t width_ = 0, height_ = 0;
};

}  // namespace

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                               [&](std::string_view start) { return bytes.starts_with(start); });
}

StoredPixels decode_tiff(const std::filesystem::path& file, std::string_view bytes) {
    return TiffReader(file, bytes).decode();
}

uint64_t claimed_tiff_pixels(const std::filesystem::path& file, std::string_view bytes) {
    return TiffReader(file, bytes).pixels();
}

}  // namespace rekindle
