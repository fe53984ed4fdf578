#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>

#include <random>

#include "import/bitmap_file.h"
#include "import/files.h"
#include "import/import_test.h"

namespace rekindle::test {
namespace {

Bitmap opacity(const std::filesystem::path& file) {
    return decode_bitmap(file, read_file(file), BitmapUse::Opacity);
}

using namespace std::string_literals;
using Bytes = std::vector<uint8_t>;
using Floats = std::vector<float>;

class BitmapFile : public ImportTest {
protected:
    /// A 2 × 1 image whose data window starts at (5, −3). Channel i holds `values` times i + 1.
    std::filesystem::path write_exr(const std::vector<std::string>& channels, const Floats& values,
                                    Imf::Compression compression = Imf::ZIP_COMPRESSION) const {
        Imf::Header header(16, 16, Imath::Box2i({5, -3}, {6, -3}));
        header.compression() = compression;
        Floats planes;
        planes.reserve(2 * channels.size());
        Imf::FrameBuffer frame;
        for (size_t i = 0; i < channels.size(); ++i) {
            for (const float value : values) planes.push_back(value * float(i + 1));
            header.channels().insert(channels[i], Imf::Channel(Imf::FLOAT));
            frame.insert(channels[i],
                         Imf::Slice::Make(Imf::FLOAT, &planes[2 * i], header.dataWindow()));
        }
        Imf::OutputFile file(path("image.exr").c_str(), header);
        file.setFrameBuffer(frame);
        file.writePixels(1);
        return path("image.exr");
    }
};

TEST_F(BitmapFile, BytesLoseAlphaAndAreSrgbUnlessRaw) {
    const auto file = write_png("a.png", {200, 100, 50, 64}, 1);
    EXPECT_EQ(std::get<Bytes>(read_bitmap(file, false).values), (Bytes{200, 100, 50}));
    EXPECT_TRUE(read_bitmap(file, false).srgb);
    EXPECT_FALSE(read_bitmap(file, true).srgb);
    EXPECT_TRUE(near_rgb(read_image(file).at(0, 0), {0.577581, 0.127438, 0.031896}, 1e-5));
    EXPECT_EQ(read_bitmap(write_png("grey.png", {7, 255}), false).channels, 1);
}

TEST_F(BitmapFile, OpacityIsAlphaOnlyWhereAlphaSaysSomething) {
    EXPECT_EQ(std::get<Bytes>(opacity(write_png("a.png", {9, 9, 9, 64}, 1)).values), Bytes{64});
    EXPECT_EQ(std::get<Bytes>(opacity(write_png("b.png", {9, 255}, 1)).values), Bytes{9});
}

TEST_F(BitmapFile, SixteenBitsBecomeFloats) {
    // One grey pixel of 0x8001, stored without compression. stb reads no checksums.
    const auto file = write("deep.png",
                            "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x10\0\0\0\0____"
                            "\0\0\0\x0EIDAT\x78\1\1\3\0\xFC\xFF\0\x80\1________\0\0\0\0IEND____"s);
    EXPECT_EQ(std::get<Floats>(read_bitmap(file, true).values), Floats{32769.0F / 65535});
    EXPECT_NEAR(read_image(file).at(0, 0).y, 0.21406, 1e-5);
}

TEST_F(BitmapFile, OtherFormatsAreKnownByTheirContents) {
    const Bytes bytes{255, 0, 255};
    const Floats floats{4, 2, 1};
    stbi_write_bmp(path("bmp").c_str(), 1, 1, 3, bytes.data());
    stbi_write_tga(path("tga").c_str(), 1, 1, 3, bytes.data());
    stbi_write_jpg(path("jpg").c_str(), 1, 1, 3, bytes.data(), 100);
    stbi_write_hdr(path("hdr").c_str(), 1, 1, 3, floats.data());
    for (const char* name : {"bmp", "tga", "jpg"}) {
        EXPECT_TRUE(near_rgb(read_image(path(name)).at(0, 0), {1, 0, 1}, 0.03)) << name;
    }
    EXPECT_TRUE(near_rgb(read_image(path("hdr")).at(0, 0), {4, 2, 1}));
}

TEST_F(BitmapFile, NoFormatMayBeCutShort) {
    constexpr int side = 24;
    Bytes bytes(size_t{3} * side * side);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = uint8_t(i * i);
    const Floats floats(bytes.begin(), bytes.end());
    stbi_write_png(path("png").c_str(), side, side, 3, bytes.data(), 0);
    stbi_write_bmp(path("bmp").c_str(), side, side, 3, bytes.data());
    stbi_write_jpg(path("jpg").c_str(), side, side, 3, bytes.data(), 90);
    stbi_write_hdr(path("hdr").c_str(), side, side, 3, floats.data());
    stbi_write_tga(path("rle").c_str(), side, side, 3, bytes.data());
    stbi_write_tga_with_rle = 0;
    stbi_write_tga(path("tga").c_str(), side, side, 3, bytes.data());
    stbi_write_tga_with_rle = 1;
    write_exr({"Y"}, {1, 2});
    for (const char* name : {"png", "bmp", "jpg", "hdr", "rle", "tga", "image.exr"}) {
        const std::string whole = read(name);
        EXPECT_NO_THROW(read_image(path(name))) << name;
        for (size_t size = whole.size() - 1; size > 0; size = size * 7 / 8) {
            const auto file = write("cut", whole.substr(0, size));
            EXPECT_THROW(read_image(file), InputError) << name << ' ' << size;
        }
    }
}

TEST_F(BitmapFile, PfmRunsBottomUpInEitherByteOrder) {
    const auto little = write("l.pfm", "Pf\n1 2\n-1.0\n\0\0\x80\x3F\0\0\0\x40"s);
    const auto big = write("b.pfm", "Pf\n1 2\n1\n\x3F\x80\0\0\x40\0\0\0"s);
    EXPECT_EQ(std::get<Floats>(read_bitmap(little, false).values), (Floats{2, 1}));
    EXPECT_EQ(std::get<Floats>(read_bitmap(big, false).values), (Floats{2, 1}));
    const auto blank_byte = write("s.pfm", "Pf\n1 1\n-1\n\n\0\x80\x3F"s);
    EXPECT_EQ(read_image(blank_byte).at(0, 0).x, 1 + 10 * 0x1p-23F);
}

TEST_F(BitmapFile, ExrKeepsFullFloatsInItsDataWindow) {
    const Image image = read_image(write_exr({"R", "G", "B", "A"}, {1e-9F, 1e12F}));
    ASSERT_EQ(image.pixels.size(), 2);
    EXPECT_EQ(image.at(0, 0), (Rgb{1e-9F, 2 * 1e-9F, 3 * 1e-9F}));
    EXPECT_EQ(image.at(1, 0).x, 1e12F);
}

TEST_F(BitmapFile, ExrMayBeLuminanceLayeredOrLossy) {
    EXPECT_EQ(read_image(write_exr({"Y", "A"}, {1, 2})).at(1, 0), splat(2));
    EXPECT_EQ(read_image(write_exr({"L.R", "L.G", "L.B"}, {1, 2})).at(1, 0), (Rgb{2, 4, 6}));
    const auto lossy = write_exr({"R", "G", "B"}, {1, 1}, Imf::DWAB_COMPRESSION);
    EXPECT_TRUE(near_rgb(read_image(lossy).at(0, 0), {1, 2, 3}, 0.05));

    const std::vector<Imf::Rgba> pixels(4, {1, 0.5F, 0.25F});
    {
        Imf::RgbaOutputFile file(path("yc.exr").c_str(), 2, 2, Imf::WRITE_YC);
        file.setFrameBuffer(pixels.data(), 1, 2);
        file.writePixels(2);
    }
    EXPECT_TRUE(near_rgb(read_image(path("yc.exr")).at(1, 1), {1, 0.5, 0.25}, 0.05));
}

TEST_F(BitmapFile, TexturesAreFiniteAndColoursAreNotNegative) {
    const auto file = write_exr({"Y"}, {-1, 1});
    EXPECT_EQ(std::get<Floats>(read_bitmap(file, false).values), (Floats{0, 1}));
    EXPECT_EQ(std::get<Floats>(read_bitmap(file, true).values), (Floats{-1, 1}));
    write_exr({"Y"}, {1, infinity});
    EXPECT_TRUE(contains(error_of([&] { read_bitmap(file, false); }), "at 1, 0 is not finite"));
    EXPECT_EQ(read_image(file).at(1, 0).x, infinity);
}

TEST_F(BitmapFile, InfinityBecomesTheLargestHalfOrTheLargestValue) {
    std::vector<std::string> warnings;
    const auto mended = [&](const Floats& values) {
        return std::get<Floats>(read_bitmap(write_exr({"Y"}, values), false, &warnings).values);
    };
    EXPECT_EQ(mended({1, infinity}), (Floats{1, 65504}));
    EXPECT_EQ(mended({1e6, infinity}), (Floats{1e6, 1e6}));
    EXPECT_EQ(mended({1, std::nanf("")}), (Floats{1, 0}));
    EXPECT_EQ(warnings.size(), 3);
}

TEST_F(BitmapFile, TallExrFilesKeepEveryRowInAnyOrder) {
    constexpr int rows = 150;
    std::vector<Imf::Rgba> pixels;
    pixels.reserve(size_t{2} * rows);
    for (int i = 0; i < 2 * rows; ++i) pixels.emplace_back(float(i), float(i), float(i));
    for (const auto channels : {Imf::WRITE_RGB, Imf::WRITE_YC}) {
        for (const auto order : {Imf::INCREASING_Y, Imf::DECREASING_Y}) {
            Imf::Header header(2, rows);
            header.lineOrder() = order;
            {
                Imf::RgbaOutputFile file(path("tall.exr").c_str(), header, channels);
                file.setFrameBuffer(pixels.data(), 1, 2);
                file.writePixels(rows);
            }
            const Image image = read_image(path("tall.exr"));
            const double rounding = channels == Imf::WRITE_YC ? 0.01 : 0;
            for (int i = 0; i < 2 * rows; ++i) ASSERT_NEAR(image.pixels.at(i).y, i, i * rounding);
        }
    }
}

TEST_F(BitmapFile, PngFilesOfAnySizeKeepEveryByte) {
    std::mt19937 generator(1);
    // 28 × 771 pixels fill a stored block of deflate exactly, and 85 × 256 pass it by a byte.
    for (const auto& [width, height] : {std::pair{1, 1}, {28, 771}, {85, 256}, {300, 400}}) {
        Bytes bytes(size_t{3} * width * height);
        for (uint8_t& byte : bytes) byte = uint8_t(generator() % 7);
        stbi_write_png(path("a.png").c_str(), width, height, 3, bytes.data(), 0);
        EXPECT_EQ(std::get<Bytes>(read_bitmap(path("a.png"), true).values), bytes) << width;
    }
}

TEST_F(BitmapFile, TheSearchForTexturesListsAFolderOnce) {
    const Folders folders{path("")};
    FileFinder finder;
    const auto oak = write("maps/oak.png", "");
    EXPECT_EQ(finder.find("maps/OAK.PNG", folders), oak);
    const auto ash = write("maps/ash.png", "");
    EXPECT_FALSE(finder.find("maps/ASH.PNG", folders));
    EXPECT_FALSE(finder.find("maps/../maps/ASH.PNG", folders));
    EXPECT_EQ(FileFinder().find("maps/ASH.PNG", folders), ash);
}

TEST_F(BitmapFile, BadFilesNameTheCause) {
    write_exr({"Y"}, {1, 2});
    write_png("whole.png", {1, 2, 3});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "empty"},
        {"hello", "not a whole PNG"},
        {read("whole.png").substr(0, 45), "cut short"},
        {read("image.exr").substr(0, 100), "not a usable EXR"},
        {"PF\n2 2\n-1\nabcd", "cut short"},
        {"PF\n70000 2\n-1\n", "more than 65,536 pixels along a side"},
        {"PF\n", "header"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(contains(error_of([&] { read_image(write("bad", bad.first)); }), bad.second));
    }
    EXPECT_TRUE(contains(error_of([&] { read_image(path("absent.png")); }), "absent.png"));
}

TEST_F(BitmapFile, ASkyMapReplacesTheSkyAndItsBitmap) {
    SceneDescription scene = load_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    set_sky_map(scene, write_exr({"Y"}, {1, 2}));
    ASSERT_EQ(scene.bitmaps.size(), 1);
    EXPECT_EQ(scene.bitmaps.at(scene.sky->map.value()).width, 2);

    SceneDescription dark = load_xml("<shape type='cube'/>");
    EXPECT_TRUE(contains(dark.warnings.at(0), "nothing emits"));
    set_sky_map(dark, path("image.exr"));
    EXPECT_TRUE(dark.warnings.empty());
}

}  // namespace
}  // namespace rekindle::test
