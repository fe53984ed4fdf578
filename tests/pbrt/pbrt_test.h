#pragma once

#include <fmt/format.h>

#include <numbers>

#include "import/import_test.h"
#include "render/rendering.h"

namespace rekindle::test {

inline constexpr double half_turn = std::numbers::pi;

/// Scenes are written with single quotes, which become double ones.
class PbrtTest : public ImportTest {
protected:
    /// A camera that mirrors, so that the description has the file's own coordinates.
    static constexpr const char* unmirrored = "Scale -1 1 1 Camera 'perspective'";
    /// Sees the unit square from +z, with x to the right and y up.
    static constexpr const char* above_square =
        "Scale -1 1 1 LookAt .5 .5 9  .5 .5 0  0 1 0 "
        "Camera 'orthographic' 'float screenwindow' [-.5 .5 -.5 .5]";
    /// Faces +z.
    static inline const std::string square =
        " Shape 'trianglemesh' 'point3 P' [0 0 0  1 0 0  1 1 0  0 1 0] "
        "'point2 uv' [0 0  1 0  1 1  0 1] 'integer indices' [0 1 2  0 2 3] ";
    static inline const std::string white_sky = " LightSource 'infinite' ";

    std::filesystem::path write_pbrt(const std::string& name, std::string text) const {
        std::ranges::replace(text, '\'', '"');
        return write(name, text);
    }

    /// `world` starts on line 2.
    SceneDescription load(const std::string& world, const std::string& view = unmirrored) const {
        return load_scene(write_pbrt("scene.pbrt", view + " WorldBegin\n" + world));
    }

    Image render(const std::string& world, const std::string& view = above_square, int side = 2,
                 uint32_t spp = 256) const {
        static const std::unique_ptr<Device> device = open_device("cpu", 1);
        const std::string film = fmt::format(
            " PixelFilter 'box' Film 'rgb' 'integer xresolution' {0} 'integer yresolution' {0}",
            side);
        return TestScene(*device, load(world, film + " " + view))
            .render(sized(side, side, spp))
            .image;
    }

    /// A grey image. `values` run row by row from the top left.
    void write_pfm(const std::string& name, int width, const std::vector<float>& values) const {
        const size_t height = values.size() / width;
        std::string bytes = fmt::format("Pf\n{} {}\n-1\n", width, height);
        for (size_t row = height; row-- > 0;) {
            bytes.append(reinterpret_cast<const char*>(&values[row * width]),
                         width * sizeof(float));
        }
        write(name, bytes);
    }
};

/// Compares the green of each pixel.
inline testing::AssertionResult shows(const Image& image, const std::vector<double>& expected,
                                      double tolerance = 0.01) {
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (std::abs(image.pixels[i].y - expected.at(i)) <= tolerance) continue;
        return testing::AssertionFailure()
               << "pixel " << i << " is " << image.pixels[i].y << ", not " << expected[i];
    }
    return testing::AssertionSuccess();
}

}  // namespace rekindle::test
