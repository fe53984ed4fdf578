// From a point of a surface to its cell of the guide. Space is cut into nested grids, and only the
// boxes that paths often visit are cells.
#pragma once

#include "core/vector.h"

namespace rekindle {

/// Each level's boxes are twice as wide as those of the level before.
inline constexpr int guide_levels = 5;
inline constexpr uint32_t no_cell = 0xffffffffU;

/// A unit vector's component counts as zero below this. Neither upright walls nor those at 45° lie
/// near that edge.
inline constexpr float leaning = 0.38F;

/// One of 27 classes: each component is rounded to −1, 0 or 1.
RK_INLINE uint32_t direction_class(Vec3 direction) {
    const auto digit = [](float x) { return uint32_t(x > -leaning) + uint32_t(x > leaning); };
    return digit(direction.x) + 3 * digit(direction.y) + 9 * digit(direction.z);
}

/// An axis of the scene that is far from all the normals of this one's class. A table's x points
/// that way, so its bins mean the same directions throughout a cell.
RK_INLINE Vec3 table_axis(Vec3 normal) {
    if (abs(normal.x) <= leaning) return {1, 0, 0};
    if (abs(normal.y) <= leaning) return {0, 1, 0};
    return abs(normal.z) <= leaning ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
}

/// A box of the finest grid, and which of the surfaces in it is meant.
struct GridPoint {
    int32_t x, y, z;
    uint32_t kind;

    /// A hash of the box around it at a level.
    RK_INLINE uint32_t key(int level) const {
        uint32_t hash = uint32_t(x >> level) * 0x9e3779b1U + uint32_t(y >> level) * 0x85ebca77U +
                        uint32_t(z >> level) * 0xc2b2ae3dU + (kind * 8 + level) * 0x27d4eb2fU;
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
        return hash ^ hash >> 16;
    }
};

/// A hash table with one slot for a key. A slot has the upper half of its key, and 1 + its cell.
struct GuideGrid {
    static constexpr uint32_t cell_bits = 0xffff;

    const uint32_t* slots;
    uint32_t slot_mask;
    float boxes_per_unit;  ///< of the finest grid

    RK_INLINE GridPoint point(Vec3 position, uint32_t kind) const {
        // The offset keeps a floor at a round height from flickering between two boxes.
        const auto box = [&](float x) {
            return int32_t(floor(clamp(fma(x, boxes_per_unit, 0.382F), -1e9F, 1e9F)));
        };
        return {box(position.x), box(position.y), box(position.z), kind};
    }

    /// The cell that has this key, or `otherwise`.
    RK_INLINE uint32_t cell_of(uint32_t key, uint32_t otherwise) const {
        const uint32_t slot = slots[key & slot_mask];
        return (slot ^ key) <= cell_bits ? (slot & cell_bits) - 1 : otherwise;
    }

    /// The finest cell around the point, or `no_cell`. All levels are read at once.
    RK_INLINE uint32_t find(GridPoint at) const {
        uint32_t cell = no_cell;
        RK_UNROLL
        for (int level = guide_levels - 1; level >= 0; --level) cell = cell_of(at.key(level), cell);
        return cell;
    }
};

}  // namespace rekindle
