#include "import/pbrt/sky.h"

#include <numbers>

#include "import/pbrt/baker.h"
#include "scene/texture_table.h"

namespace rekindle::pbrt {
namespace {

/// The upper hemisphere is a diamond in the square's middle, and the lower one its four corners.
/// `polar` is the angle from +z, and `quarters` the longitude in quarter turns, from 0 to 4.
Vec2 place_in_square(double polar, double quarters) {
    const double radius = std::sqrt(1 - std::abs(std::cos(polar)));
    const double towards_y = 1 - std::abs(std::fmod(quarters, 2) - 1);
    double u = radius * (1 - towards_y);
    double v = radius * towards_y;
    if (std::cos(polar) < 0) std::tie(u, v) = std::pair(1 - v, 1 - u);
    if (quarters > 1 && quarters < 3) u = -u;
    if (quarters > 2) v = -v;
    return {float((1 + u) / 2), float((1 + v) / 2)};
}

}  // namespace

Bitmap unfold_equal_area(const Bitmap& square) {
    const int rows = std::max(square.height, 64);
    // Four samples a texel keep the power of a sun that is one pixel wide.
    return draw_bitmap(2 * rows, rows + 1, 3, [&](int x, int y) {
        Rgb total{};
        for (const double down : {-0.25, 0.25}) {
            for (const double across : {0.25, 0.75}) {
                const Vec2 at =
                    place_in_square((y + down) * std::numbers::pi / rows, 2 * (x + across) / rows);
                total += sample_bitmap(square, at, TextureWrap::Clamp) * 0.25F;
            }
        }
        return total;
    });
}

double upward_illuminance(const Bitmap& map) {
    const double step = std::numbers::pi / std::max(map.height - 1, 1);
    double total = 0;
    for (int y = 0; 2 * y < map.height; ++y) {
        const double weight = std::sin(y * step) * std::cos(y * step);
        for (int x = 0; x < map.width; ++x) total += weight * luminance(texel(map, x, y));
    }
    return total * step * 2 * std::numbers::pi / map.width;
}

}  // namespace rekindle::pbrt
