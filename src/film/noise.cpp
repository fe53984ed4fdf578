#include "film/noise.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "device/launch_blocks.h"
#include "film/noise_kernels.h"

namespace rekindle {
namespace {

constexpr const char* noise_purpose = "the noise estimate (lower `size`, or `crop`)";

/// A quarter of the squared error is what pixels err by beyond their whole luminance.
bool has_heavy_tail(const NoiseSums& sums, double errors) {
    return double(sums.excess) * excess_unit > 0.25 * errors;
}

}  // namespace

NoiseMeter::NoiseMeter(const Film& film, const Team& team)
    : device_(&film.device()),
      team_(&team),
      tiles_(film.tiles()),
      levels_(*device_, film.view().pixels, noise_purpose),
      keys_(*device_, levels_.size(), noise_purpose),
      counts_(*device_, byte_values, noise_purpose),
      sums_(*device_, 1, noise_purpose),
      tile_errors_(*device_, tiles_.count(), noise_purpose),
      histogram_(*device_, uint32_t(keys_.size()), byte_values, HistogramMethod::LocalBins) {}

Noise NoiseMeter::measure(const Film& film) {
    sums_.clear();
    launch(*device_, MeasurePixels{film.view(), levels_.data()}, warps_for(levels_.size()));
    if (team_->size() > 1) share_levels();
    find_median();
    launch_blocks(*device_, SumErrors{{levels_.data(), tiles_}, sums_.data(), tile_errors_.data()},
                  {tiles_.count(), Tiles::area});

    const NoiseSums sums = sums_.read();
    if (sums.lit == 0) return {};
    const double errors = (double(sums.low) + double(sums.high) * 0x1p32) * error_unit +
                          double(sums.excess) * excess_unit;
    Noise noise{.level = std::sqrt(errors / sums.lit),
                .unlit_share = 1 - double(sums.lit) / double(levels_.size()),
                .median_luminance = float_from_bits(sums.median_bits),
                .worst_pixel = std::sqrt(double(sums.worst)),
                .without_worst = std::sqrt(std::max(errors - sums.worst, 0.0) / sums.lit)};
    if (std::ranges::min(film.tile_samples()) < least_samples_for_noise) noise.level.reset();
    noise.is_lower_bound = noise.level && has_heavy_tail(sums, errors);
    return noise;
}

/// A pixel's neighbours belong to other ranks. All its bits are zero in every rank but its own, so
/// a sum gives each rank the whole image.
void NoiseMeter::share_levels() {
    std::vector<PixelLevel> levels = levels_.download();
    std::vector<uint64_t> words(levels.size());
    std::ranges::transform(levels, words.begin(),
                           [](PixelLevel level) { return std::bit_cast<uint64_t>(level); });
    team_->sum(words);
    std::ranges::transform(words, levels.begin(),
                           [](uint64_t word) { return std::bit_cast<PixelLevel>(word); });
    levels_.upload(levels);
}

void NoiseMeter::find_median() {
    const auto pixels = uint32_t(keys_.size());
    for (int shift = 24; shift >= 0; shift -= 8) {
        launch(*device_, NextMedianByte{levels_.data(), pixels, shift, sums_.data(), keys_.data()},
               warps_for(pixels));
        histogram_.count(keys_.data(), pixels, counts_.data());
        launch(*device_, PickMedianByte{counts_.data(), shift, sums_.data()}, 1);
    }
}

std::vector<double> NoiseMeter::tile_errors() const {
    const std::vector<uint64_t> sums = tile_errors_.download();
    std::vector<double> errors(sums.size());
    for (uint32_t tile = 0; tile < errors.size(); ++tile) {
        errors[tile] = double(sums[tile]) * error_unit / tiles_.pixels_in(tile);
    }
    return errors;
}

}  // namespace rekindle
