#include "output/image_file.h"

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <stb_image.h>

#include <random>

#include "rekindle/error.h"
#include "support/folder_test.h"

namespace rekindle {
namespace {

using ImageFile = test::FolderTest;

Image random_image(int width, int height, float scale) {
    std::mt19937 generator(1);
    std::uniform_real_distribution<float> uniform;
    const auto draw = [&] { return scale * square(uniform(generator)); };
    Image image{width, height, std::vector<Rgb>(size_t(width) * height)};
    for (Rgb& pixel : image.pixels) pixel = {draw(), draw(), draw()};
    return image;
}

std::vector<int> png_codes(const Image& image) {
    const std::string png = encode_png(image);
    int width = 0;
    int height = 0;
    uint8_t* data = stbi_load_from_memory(reinterpret_cast<const uint8_t*>(png.data()),
                                          int(png.size()), &width, &height, nullptr, 3);
    EXPECT_EQ(width, image.width);
    EXPECT_EQ(height, image.height);
    std::vector<int> codes(data, data + size_t(3) * width * height);
    stbi_image_free(data);
    return codes;
}

TEST(Png, HoldsTheNearestSrgbCodes) {
    const Image image = random_image(301, 203, 1);
    std::vector<int> expected;
    for (const Rgb pixel : image.pixels) {
        for (const double v : {pixel.x, pixel.y, pixel.z}) {
            const double srgb = v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
            expected.push_back(int(std::lround(255 * srgb)));
        }
    }
    EXPECT_EQ(png_codes(image), expected);
}

TEST(Png, ClampsWhatItCannotShow) {
    const Image image{2, 1, {{-1, std::nanf(""), 0}, {1, 1e30F, infinity}}};
    EXPECT_EQ(png_codes(image), (std::vector{0, 0, 0, 255, 255, 255}));
}

TEST_F(ImageFile, ExrKeepsEveryBit) {
    const Image image = random_image(37, 21, 1e12F);
    write_image(path("a.exr"), image);

    Imf::InputFile file(path("a.exr").c_str());
    const Imath::Box2i window({0, 0}, {36, 20});
    ASSERT_EQ(file.header().dataWindow(), window);
    std::vector<Rgb> pixels(image.pixels.size());
    Imf::FrameBuffer frame;
    frame.insert("R", Imf::Slice::Make(Imf::FLOAT, &pixels[0].x, window, sizeof(Rgb)));
    frame.insert("G", Imf::Slice::Make(Imf::FLOAT, &pixels[0].y, window, sizeof(Rgb)));
    frame.insert("B", Imf::Slice::Make(Imf::FLOAT, &pixels[0].z, window, sizeof(Rgb)));
    file.setFrameBuffer(frame);
    file.readPixels(0, 20);
    EXPECT_EQ(pixels, image.pixels);
}

TEST_F(ImageFile, PfmStartsAtTheBottomRow) {
    write_image(path("a.pfm"), {1, 2, {{1, 2, 3}, {4, 5, 6}}});
    const float values[] = {4, 5, 6, 1, 2, 3};
    EXPECT_EQ(read("a.pfm"),
              "PF\n1 2\n-1.0\n" + std::string(reinterpret_cast<const char*>(values), 24));
}

TEST_F(ImageFile, TheBytesDependOnTheImageAndTheFormatAlone) {
    const Image image = random_image(40, 30, 2);
    for (const auto& [first, second] :
         {std::pair{"a.png", "b.PNG"}, {"a.exr", "b.png.Exr"}, {"a.pfm", "b.pfM"}}) {
        write_image(path(first), image);
        write_image(path(second), image);
        EXPECT_EQ(read(first), read(second)) << first;
    }
    EXPECT_EQ(read("a.png"), encode_png(image));
}

TEST_F(ImageFile, RefusesOtherFormats) {
    for (const char* name : {"a.jpg", "a", "png", "a.png.txt"}) {
        EXPECT_THROW(require_image_format(path(name)), OptionError) << name;
        EXPECT_THROW(write_image(path(name), random_image(1, 1, 1)), OptionError) << name;
    }
    EXPECT_EQ(file_count(), 0);
}

}  // namespace
}  // namespace rekindle
