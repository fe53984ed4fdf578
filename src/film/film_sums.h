// A film on the host, to be stored, sent or added to another.
#pragma once

#include <array>
#include <functional>

#include "film/film.h"
#include "rekindle/team.h"

namespace rekindle {

struct FilmSums {
    Tiles tiles{};
    std::vector<uint32_t> tile_samples;
    uint64_t rejected = 0;
    /// The planes of `FilmView::limbs`, each packed (see packed.h).
    std::array<std::string, FilmView::planes> planes;
    /// If the image has alpha: how many of each pixel's samples did not see the sky, packed.
    std::string coverage;

    size_t pixels() const { return size_t{tiles.width} * tiles.height; }
    size_t plane_size() const { return 3 * pixels(); }

    /// Adds the samples of another film of the same size.
    void add(const FilmSums& other);
};

/// In a team, all ranks call it, and rank 0 gets the sum of their films.
FilmSums save_film(const Film& film, const Team& team = Team::alone());

using PixelChoice = std::function<bool(uint32_t x, uint32_t y)>;

/// Replaces what the film holds. In a team, the pixels that are not the rank's `own` stay black.
void load_film(Film& film, const FilmSums& sums, const Team& team = Team::alone(),
               const PixelChoice& own = {});

}  // namespace rekindle
