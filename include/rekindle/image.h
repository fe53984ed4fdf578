// Images in the host's memory.
#pragma once

#include <cstdint>
#include <vector>

#include "rekindle/geometry.h"

namespace rekindle {

/// A linear RGB image on the host, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgb> pixels;

    Rgb at(int x, int y) const { return pixels[std::size_t(y) * width + x]; }
};

/// A pixel as screens and PNG files take it: sRGB codes, and an alpha that is not multiplied in.
struct alignas(4) Rgba8 {
    std::uint8_t r, g, b, a;

    friend bool operator==(const Rgba8&, const Rgba8&) = default;
};

/// Such pixels on the host, row by row from the top left.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Rgba8> pixels;
    bool has_alpha = false;
};

}  // namespace rekindle
