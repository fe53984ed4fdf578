// What other programs look for in an image file.
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <zlib.h>

#include "output/image_file.h"
#include "support/program.h"

namespace rekindle {
namespace {

class Conventions : public test::ProgramTest {
protected:
    int render(const std::string& options) const {
        return run("render cornell --size 12x10 --spp 4 --threads 1 " + options).code;
    }
};

TEST_F(Conventions, ACropIsTheDataWindowOfTheWholeImage) {
    ASSERT_EQ(render("--crop 3,2,5,4 -o crop.exr crop.pfm"), 0);
    const Imf::InputFile file(path("crop.exr").c_str());
    EXPECT_EQ(file.header().displayWindow(), Imath::Box2i({0, 0}, {11, 9}));
    EXPECT_EQ(file.header().dataWindow(), Imath::Box2i({3, 2}, {7, 5}));

    write_image(path("alone.exr"), read_image(path("crop.pfm")));
    EXPECT_EQ(read_image(path("crop.exr")).pixels, read_image(path("alone.exr")).pixels);
    EXPECT_NE(run("diff crop.exr alone.exr --json").out.find("\"identical\": true"),
              std::string::npos);
}

TEST_F(Conventions, AMergedCropHasTheBytesOfItsRender) {
    ASSERT_EQ(render("--crop 3,2,5,4 --checkpoint a.ckpt -o crop.exr"), 0);
    ASSERT_EQ(run("merge a.ckpt -o merged.exr").code, 0);
    EXPECT_EQ(read("merged.exr"), read("crop.exr"));
}

TEST(Png, SaysAfterItsHeaderThatItIsSrgb) {
    const std::string png = encode_png(Image{1, 1, {{0, 0, 0}}});
    EXPECT_EQ(png.substr(33, 9), std::string("\0\0\0\1sRGB\0", 9));
    const auto sum = crc32(0, reinterpret_cast<const Bytef*>(&png[37]), 5);
    EXPECT_EQ(png.substr(42, 4),
              (std::string{char(sum >> 24), char(sum >> 16), char(sum >> 8), char(sum)}));
    EXPECT_EQ(png.substr(50, 4), "IDAT");
}

}  // namespace
}  // namespace rekindle
