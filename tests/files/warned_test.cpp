// An image that cannot be right comes with a warning, and one that is right comes with none.
#include <fmt/core.h>

#include "files/files_test.h"
#include "rekindle/files.h"

namespace rekindle::test {
namespace {

class Warned : public FilesTest {
protected:
    /// What a render of the file says on stderr.
    std::string messages_of(const std::string& file, const std::string& options = "") const {
        const Outcome outcome =
            run("render " + file + " --size 4x4 --spp 2 --threads 1 -o a.pfm " + options);
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        return outcome.err;
    }

    static bool says(const std::string& messages, const std::string& part) {
        return messages.find(part) != std::string::npos;
    }

    /// Whether a cube of 1 cm at the origin makes this shape too large.
    bool is_too_large(const std::string& shape) const {
        write("a.xml",
              "<scene version='3.0.0'><emitter type='constant'/><shape type='cube'>"
              "<transform name='to_world'><scale value='0.005'/><translate y='0.005'/></transform>"
              "</shape>" +
                  shape + "</scene>");
        return says(messages_of("a.xml"), "a surface is so large");
    }

    static std::string flat(const char* type, double size, double tilt = 0, double height = 0) {
        return fmt::format(
            "<shape type='{}'><transform name='to_world'><scale value='{}'/>"
            "<rotate x='1' angle='{}'/><translate y='{}'/></transform></shape>",
            type, size, tilt - 90, height);
    }

    static std::string ball(double radius, double height) {
        return fmt::format(
            "<shape type='sphere'><point name='center' x='0' y='{}' z='0'/>"
            "<float name='radius' value='{}'/></shape>",
            height, radius);
    }

    void write_sky(float sun) const {
        write_image(path("sky.exr"), {2, 1, {{1, 1, 1}, {sun, sun, sun}}});
    }
};

TEST_F(Warned, OfASmallObjectOnAHugeGround) {
    EXPECT_TRUE(is_too_large(flat("rectangle", 1e5)));
    EXPECT_TRUE(is_too_large(flat("rectangle", 1e4, 20)));
    EXPECT_TRUE(is_too_large(flat("disk", 1e4, 20)));
    EXPECT_TRUE(is_too_large(ball(1e6, -1e6)));
    EXPECT_TRUE(is_too_large(
        "<shape type='cylinder'><point name='p0' x='-1e5' y='-1e5' z='0'/>"
        "<point name='p1' x='1e5' y='-1e5' z='0'/><float name='radius' value='1e5'/></shape>"));
}

TEST_F(Warned, OfAHugeGroundInTheObjectsOwnMesh) {
    write("a.obj",
          "v -1e5 0 -1e5\nv 0 0 1e5\nv 1e5 0 -1e5\nf 1 2 3\n"
          "v 0 0 0\nv 0.01 0 0\nv 0 0.01 0\nv 0 0 0.01\nf 4 5 6\nf 4 6 7\nf 5 7 6\n");
    EXPECT_TRUE(says(messages_of("a.obj"), "a surface is so large"));
}

TEST_F(Warned, NotOfAGroundThatFloatsHoldNorOfADistantBackdrop) {
    EXPECT_FALSE(is_too_large(flat("rectangle", 1e3)));
    EXPECT_FALSE(is_too_large(flat("rectangle", 1, 20)));
    EXPECT_FALSE(is_too_large(flat("rectangle", 1e5, 0, 1e3)));
    EXPECT_FALSE(is_too_large(ball(1e5, 0)));
}

TEST_F(Warned, OfASkyPixelThatWasDimmed) {
    write_sky(1e20F);
    EXPECT_TRUE(says(messages_of("cornell", "--env sky.exr"), "1 of the sky's pixels were dimmed"));
    write_sky(1e18F);
    EXPECT_FALSE(says(messages_of("cornell", "--env sky.exr"), "dimmed"));
}

TEST_F(Warned, OfASunThatOverflowedAHalfFloat) {
    write("map.xml",
          "<scene version='3.0.0'><shape type='sphere'/><emitter type='envmap'>"
          "<string name='filename' value='sky.exr'/></emitter></scene>");
    for (const char* options : {"", "--env sky.exr"}) {
        write_sky(65504);
        EXPECT_FALSE(says(messages_of("map.xml", options), "warning"));
        const std::string clean = read("a.pfm");
        write_sky(std::numeric_limits<float>::infinity());
        EXPECT_TRUE(
            says(messages_of("map.xml", options), "sky.exr are infinite, and count as 65504"));
        EXPECT_EQ(read("a.pfm"), clean);
    }
}

}  // namespace
}  // namespace rekindle::test
