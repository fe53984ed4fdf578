#include "film/film_sums.h"

#include <algorithm>

#include "film/packed.h"

namespace rekindle {
namespace {

uint64_t* plane_of(const Film& film, int plane) {
    return film.view().limb(plane / sum_limbs, plane % sum_limbs, 0);
}

std::string packed_sum(const std::string& a, const std::string& b, size_t count) {
    std::vector<uint64_t> values(count);
    add_packed(a, values);
    add_packed(b, values);
    return pack(values);
}

}  // namespace

void FilmSums::add(const FilmSums& other) {
    std::ranges::transform(tile_samples, other.tile_samples, tile_samples.begin(), std::plus());
    rejected += other.rejected;
    for (int plane = 0; plane < FilmView::planes; ++plane) {
        planes.at(plane) = packed_sum(planes.at(plane), other.planes.at(plane), plane_size());
    }
    if (!coverage.empty()) coverage = packed_sum(coverage, other.coverage, pixels());
}

FilmSums save_film(const Film& film, const Team& team) {
    FilmSums sums{film.tiles(), film.tile_samples(), film.rejected_samples(), {}, {}};
    team.sum({&sums.rejected, 1});

    std::vector<uint64_t> limbs(sums.plane_size());
    for (int plane = 0; plane < FilmView::planes; ++plane) {
        film.device().download(limbs.data(), plane_of(film, plane), std::span(limbs).size_bytes());
        if (team.size() > 1) {  // about half the planes are zero throughout, and are not sent
            uint64_t used = std::ranges::any_of(limbs, std::identity()) ? 1 : 0;
            team.sum({&used, 1});
            if (used > 0) team.sum_at_root(limbs);
        }
        if (team.is_root()) sums.planes.at(plane) = pack(limbs);
    }
    return sums;
}

void load_film(Film& film, const FilmSums& sums, const Team& team, const PixelChoice& own) {
    film.clear();
    film.count_samples(1, sums.tile_samples);
    if (team.is_root()) {
        film.device().upload(film.view().rejected, &sums.rejected, sizeof sums.rejected);
    }

    std::vector<uint64_t> limbs;
    for (int plane = 0; plane < FilmView::planes; ++plane) {
        limbs.assign(sums.plane_size(), 0);
        add_packed(sums.planes.at(plane), limbs);
        for (uint32_t pixel = 0; team.size() > 1 && pixel < sums.pixels(); ++pixel) {
            if (own(pixel % sums.tiles.width, pixel / sums.tiles.width)) continue;
            std::fill_n(&limbs[size_t{pixel} * 3], 3, 0);
        }
        film.device().upload(plane_of(film, plane), limbs.data(), std::span(limbs).size_bytes());
    }
}

}  // namespace rekindle
