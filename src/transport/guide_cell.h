// What the guide knows of one cell: a table over the unit square that a lobe maps to directions.
// A flat table changes nothing, and strata stay together under any table.
#pragma once

#include "core/vector.h"

namespace rekindle {

inline constexpr uint32_t guide_side = 16;
inline constexpr uint32_t guide_bins = guide_side * guide_side;
/// A table shares out this many units, and gives each bin one at least.
inline constexpr uint32_t guide_units = 1 << 15;

/// The first units of sixteen bins or rows, in rising order.
struct alignas(32) GuideLine {
    uint16_t starts[guide_side];

    /// The last that starts at or before `unit`. The numbers leave their top bits free, so one
    /// subtraction compares two of them.
    RK_INLINE uint32_t find(uint32_t unit) const {
        constexpr uint32_t top_bits = 0x80008000U;
        uint32_t pairs[guide_side / 2];
        memcpy(pairs, starts, sizeof pairs);
        const uint32_t twice = unit * 0x10001U | top_bits;
        uint32_t reached = 0;
        RK_UNROLL
        for (const uint32_t pair : pairs) reached = reached >> 1 | ((twice - pair) & top_bits);
        return popcount(reached) - 1;
    }
};

/// The light that rays from a cell bring back, as a multiple of the image's brightness.
struct alignas(16) CellReturn {
    float mean;
    float root_mean_square;  ///< of the weighted returns, under the cell's table
    float clear_root;        ///< the root of the share of its shadow rays that get through
};

struct WarpedPair {
    Vec2 u;
    float density;
    uint32_t bin;
};

struct GuideCell {
    CellReturn returns;
    GuideLine rows;
    GuideLine bins[guide_side + 1];  ///< the last has only the end of the table

    RK_INLINE uint32_t start(uint32_t bin) const {
        return bins[bin / guide_side].starts[bin % guide_side];
    }

    RK_INLINE float density(uint32_t bin) const {
        return float(start(bin + 1) - start(bin)) * (float(guide_bins) / guide_units);
    }

    RK_INLINE float density_at(Vec2 u) const {
        const auto index = [](float x) { return uint32_t(clamp(x, 0.0F, below_one) * guide_side); };
        return density(index(u.y) * guide_side + index(u.x));
    }

    /// Maps a uniform pair to one with the table's density: y picks a row, and x a bin in it.
    RK_INLINE WarpedPair warp(Vec2 u) const {
        const float y = u.y * guide_units;
        const uint32_t row = load_record(&rows).find(uint32_t(y));
        const uint32_t row_start = start(row * guide_side);
        const uint32_t row_units = start((row + 1) * guide_side) - row_start;
        const float x = u.x * float(row_units);
        const uint32_t column =
            load_record(bins + row).find(row_start + min(uint32_t(x), row_units - 1));
        const uint32_t bin = row * guide_side + column;

        const auto place = [](uint32_t index, float offset, uint32_t units) {
            return min((float(index) + divide(offset, float(units))) / guide_side, below_one);
        };
        return {{place(column, x - float(start(bin) - row_start), start(bin + 1) - start(bin)),
                 place(row, y - float(row_start), row_units)},
                density(bin),
                bin};
    }
};

}  // namespace rekindle
