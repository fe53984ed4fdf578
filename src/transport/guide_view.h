// The guide as kernels see it. docs/guide.md explains it, and src/guide learns it.
#pragma once

#include "transport/camera.h"
#include "transport/guide_cell.h"
#include "transport/guide_grid.h"

namespace rekindle {

/// The guide learns more at fixed sample counts. Each stage keeps its tables, so a sample's guide
/// depends on its number alone.
inline constexpr uint32_t guide_stages = 9;

/// Stage 0 has the first 16 samples, and each later one starts at twice the count of the last.
RK_INLINE uint32_t first_sample_of_stage(uint32_t stage) { return stage == 0 ? 0 : 8U << stage; }
RK_INLINE uint32_t stage_of_sample(uint32_t sample) { return highest_bit(sample | 8) - 3; }

/// The whole image in squares, for each of which the pilot finds a brightness.
struct GuideTiles {
    uint32_t shift;  ///< a side is 2^shift pixels
    uint32_t across;
    uint32_t count;

    RK_INLINE uint32_t of(Pixel pixel) const {
        return (pixel.y >> shift) * across + (pixel.x >> shift);
    }
};

struct GuideView {
    GuideGrid grid;
    const GuideCell* cells;  ///< [stage][cell]; null if paths are not guided
    uint32_t cell_count;
    uint32_t last_stage;  ///< that has been learned

    GuideTiles tiles;
    /// [stage][tile]: what a return of the image's brightness is worth there, as a chance to
    /// survive. If it is null, all tiles have `even_worth`.
    const float* tile_worth;
    float even_worth;
    float inverse_brightness;
    float least_survival;
    float least_shadow_survival;
    uint32_t roulette_depth;

    RK_INLINE bool is_on() const { return cells != nullptr; }
    RK_INLINE uint32_t stage(uint32_t sample) const {
        return min(stage_of_sample(sample), last_stage);
    }
    RK_INLINE const GuideCell& cell(uint32_t index, uint32_t sample) const {
        return cells[stage(sample) * cell_count + index];
    }
    RK_INLINE float worth(Pixel pixel, uint32_t sample) const {
        if (tile_worth == nullptr) return even_worth;
        return tile_worth[stage(sample) * tiles.count + tiles.of(pixel)];
    }
};

}  // namespace rekindle
