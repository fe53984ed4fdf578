#include <tiffio.h>

#include "formats/packing.h"
#include "import/bitmap_file.h"

namespace rekindle::test {
namespace {

class Tiff : public ImportTest {
protected:
    static constexpr int width = 19;
    static constexpr int height = 21;

    struct Form {
        int compression = COMPRESSION_NONE;
        bool tiled = false;
        bool planar = false;
        const char* mode = "w";
    };

    static float share(int x, int y, int channel) {
        return float((x + 5 * y + 40 * channel) % 256) / 255;
    }

    /// RGBA, in strips of one row or in tiles of 16 × 16.
    template <typename Value>
    std::string encode(const Form& form) const {
        constexpr bool real = std::is_floating_point_v<Value>;
        TIFF* tiff = TIFFOpen(path("made.tif").c_str(), form.mode);
        for (const auto& [tag, value] : std::vector<std::pair<uint32_t, int>>{
                 {TIFFTAG_IMAGEWIDTH, width},
                 {TIFFTAG_IMAGELENGTH, height},
                 {TIFFTAG_SAMPLESPERPIXEL, 4},
                 {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Value)},
                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                 {TIFFTAG_SAMPLEFORMAT, real ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
                 {TIFFTAG_COMPRESSION, form.compression},
                 {TIFFTAG_PLANARCONFIG,
                  form.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}}) {
            TIFFSetField(tiff, tag, value);
        }
        const int columns = form.tiled ? 16 : width;
        const int rows = form.tiled ? 16 : 1;
        TIFFSetField(tiff, form.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, rows);
        if (form.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, columns);
        const int channels = form.planar ? 1 : 4;
        for (int plane = 0, number = 0; plane < 4; plane += channels) {
            for (int top = 0; top < height; top += rows) {
                for (int left = 0; left < width; left += columns) {
                    std::vector<Value> block;
                    for (int i = 0; i < rows * columns * channels; ++i) {
                        const float value =
                            share(left + i / channels % columns, top + i / channels / columns,
                                  plane + i % channels);
                        block.push_back(Value(
                            real ? value : std::round(value * std::numeric_limits<Value>::max())));
                    }
                    (form.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
                        tiff, number++, block.data(), block.size() * sizeof(Value));
                }
            }
        }
        TIFFClose(tiff);
        return read("made.tif");
    }

    void expect_image(const std::string& bytes) const {
        for (const BitmapUse use : {BitmapUse::Raw, BitmapUse::Alpha}) {
            const Bitmap image = decode_bitmap(write("a.tif", bytes), bytes, use);
            ASSERT_TRUE(image.width == width && image.height == height);
            for (int i = 0; i < width * height * image.channels; ++i) {
                const auto* floats = std::get_if<std::vector<float>>(&image.values);
                const float value = floats != nullptr
                                        ? floats->at(i)
                                        : float(std::get<0>(image.values).at(i)) / 255;
                const int pixel = i / image.channels;
                ASSERT_NEAR(
                    value, share(pixel % width, pixel / width, use == BitmapUse::Alpha ? 3 : i % 3),
                    1e-6);
            }
        }
    }
};

TEST_F(Tiff, EveryDepthAndLayoutGivesTheSameImage) {
    for (const Form& form :
         {Form{}, Form{COMPRESSION_LZW, true}, Form{COMPRESSION_PACKBITS, false, true},
          Form{COMPRESSION_ADOBE_DEFLATE, true, true, "wb8"}}) {
        expect_image(encode<uint8_t>(form));
        expect_image(encode<uint16_t>(form));
        expect_image(encode<float>(form));
    }
}

TEST_F(Tiff, DamageAndFalseClaimsAreRefused) {
    const std::string good = encode<uint8_t>({COMPRESSION_LZW, true});
    const auto refusal = [](const std::string& bytes) {
        return error_of([&] { decode_bitmap("a.tif", bytes, BitmapUse::Colour); });
    };
    EXPECT_TRUE(contains(refusal(good.substr(0, 100)), "not a usable TIFF image"));
    const std::string wide = pack<uint16_t>({TIFFTAG_TILEWIDTH, 3, 1, 0});
    const std::string high = pack<uint16_t>({TIFFTAG_TILELENGTH, 3, 1, 0});
    const std::string small = pack<uint16_t>({16});
    const std::string large = pack<uint16_t>({16'000});
    EXPECT_TRUE(contains(
        refusal(replaced(replaced(good, wide + small, wide + large), high + small, high + large)),
        "claims too many pixels"));
}

}  // namespace
}  // namespace rekindle::test
