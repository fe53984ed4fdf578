#pragma once

#include <vector>

#include "core/vector.h"

namespace rekindle {

/// A linear RGB image on the host, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgb> pixels;

    Rgb at(int x, int y) const { return pixels[size_t(y) * width + x]; }
};

}  // namespace rekindle
