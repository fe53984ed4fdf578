#pragma once

#include "device/block.h"

namespace rekindle {

/// A stencil whose taps lie `spacing` apart never leaves the pixels that share its centre's
/// remainders. So a block takes a tile of those, and its halo stays narrow at any spacing.
struct Lattice {
    static constexpr int tile = 16;
    static constexpr int halo = 2;
    static constexpr int side = tile + 2 * halo;
    static constexpr int cells = side * side;

    int width, height;
    int spacing;

    RK_INLINE int tiles_along(int pixels) const {
        return spacing * int(blocks_for(pixels, tile * spacing));
    }
    Grid grid() const { return {uint32_t(tiles_along(width) * tiles_along(height)), tile * tile}; }

    /// The cell of the shared tile that a thread computes.
    RK_INLINE static int cell_of(Thread thread) {
        return (int(thread) / tile + halo) * side + int(thread) % tile + halo;
    }

    /// The pixel in a block's cell, or -1 outside the image.
    RK_INLINE int pixel(uint32_t block, int cell) const {
        const auto place = [&](int index, int offset) {
            return (index / spacing * tile + offset - halo) * spacing + index % spacing;
        };
        const int x = place(int(block) % tiles_along(width), cell % side);
        const int y = place(int(block) / tiles_along(width), cell / side);
        return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
    }
};

}  // namespace rekindle
