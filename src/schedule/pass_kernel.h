#pragma once

#include "schedule/trace_task.h"

namespace rekindle {

/// Which pixels a rank renders: every `ranks`-th, so that all get the same mix of work.
struct PixelShare {
    uint32_t rank = 0;
    uint32_t ranks = 1;

    /// For a pixel of the film, counted from its corner.
    RK_INLINE bool has(const Tiles& tiles, uint32_t x, uint32_t y) const {
        return x < tiles.width && y < tiles.height && (y * (tiles.width | 1) + x) % ranks == rank;
    }
};

/// Lists the pixels of a weighted pass. A warp takes one of the active tiles, and lists its pixels
/// as often as its weight says.
struct ListPassKernel {
    static constexpr const char* name = "list pass";

    FilmView film;
    Pixel corner;
    PixelShare share;
    const uint32_t* active_tiles;
    const uint32_t* weights;
    uint64_t* size;
    Pixel* pixels;
    Turn* turns;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const uint32_t tile = active_tiles[warp.index()];
        const uint32_t weight = weights[tile];
        for (uint32_t first = 0; first < Tiles::area; first += warp_size) {
            const auto x = [&](Lane lane) { return film.tiles.x(tile, first + lane); };
            const auto y = [&](Lane lane) { return film.tiles.y(tile, first + lane); };
            const LaneMask own =
                warp.ballot([&](Lane lane) { return share.has(film.tiles, x(lane), y(lane)); });
            const uint64_t start =
                warp.once([&] { return atomic_add(size, uint64_t{weight} * own.count()); });
            for (const Lane lane : warp.only(own)) {
                for (uint32_t turn = 0; turn < weight; ++turn) {
                    const uint64_t place =
                        start + uint64_t{turn} * own.count() + own.count_before(lane);
                    pixels[place] = {uint16_t(corner.x + x(lane)), uint16_t(corner.y + y(lane))};
                    turns[place] = {film.tile_samples[tile] + turn, weight};
                }
            }
        }
    }
};

}  // namespace rekindle
