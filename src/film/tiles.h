#pragma once

#include "core/math.h"

namespace rekindle {

/// A film's pixels in squares, row by row. All the pixels of a tile have the same number of
/// samples. Tiles at the right and lower edges may be cut short.
struct Tiles {
    static constexpr uint32_t side = 8;
    static constexpr uint32_t area = side * side;

    uint32_t width, height;  ///< of the film, in pixels

    RK_INLINE uint32_t across() const { return (width + side - 1) / side; }
    RK_INLINE uint32_t down() const { return (height + side - 1) / side; }
    RK_INLINE uint32_t count() const { return across() * down(); }

    RK_INLINE uint32_t of(uint32_t x, uint32_t y) const { return y / side * across() + x / side; }

    /// Where the tile's pixel number `place` lies, which may be past the film's edge.
    RK_INLINE uint32_t x(uint32_t tile, uint32_t place) const {
        return tile % across() * side + place % side;
    }
    RK_INLINE uint32_t y(uint32_t tile, uint32_t place) const {
        return tile / across() * side + place / side;
    }

    RK_INLINE uint32_t pixels_in(uint32_t tile) const {
        return min(width - x(tile, 0), uint32_t{side}) * min(height - y(tile, 0), uint32_t{side});
    }
};

}  // namespace rekindle
