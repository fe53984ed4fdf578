#include "film/noise.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "device/launch_blocks.h"

namespace rekindle {
namespace {

constexpr const char* noise_purpose = "the noise estimate (lower `size`, or `crop`)";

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
    find_median();
    launch_blocks(*device_, SumErrors{levels_.data(), tiles_, sums_.data(), tile_errors_.data()},
                  {tiles_.count(), Tiles::area});

    const NoiseSums sums = sums_.read();
    if (sums.lit == 0) return {};
    std::array total{sums.low, sums.high};
    team_->sum(total);
    const double errors = (double(total[0]) + double(total[1]) * 0x1p32) * error_unit;
    const double worst =
        float_from_bits(uint32_t(std::ranges::max(team_->gather(float_bits(sums.worst)))));

    Noise noise{.level = std::sqrt(errors / sums.lit),
                .unlit_share = 1 - double(sums.lit) / double(levels_.size()),
                .median_luminance = float_from_bits(sums.median_bits),
                .worst_pixel = std::sqrt(worst),
                .without_worst = std::sqrt(std::max(errors - worst, 0.0) / sums.lit)};
    if (std::ranges::min(film.tile_samples()) < least_samples_for_noise) noise.level.reset();
    return noise;
}

void NoiseMeter::find_median() {
    const auto pixels = uint32_t(keys_.size());
    for (int shift = 24; shift >= 0; shift -= 8) {
        launch(*device_, NextMedianByte{levels_.data(), pixels, shift, sums_.data(), keys_.data()},
               warps_for(pixels));
        histogram_.count(keys_.data(), pixels, counts_.data());
        if (team_->size() > 1) {
            std::vector<uint32_t> counts = counts_.download();
            std::vector<uint64_t> totals(counts.begin(), counts.end());
            team_->sum(totals);
            counts.assign(totals.begin(), totals.end());
            counts_.upload(counts);
        }
        launch(*device_, PickMedianByte{counts_.data(), shift, sums_.data()}, 1);
    }
}

std::vector<double> NoiseMeter::tile_errors() const {
    std::vector<uint64_t> sums = tile_errors_.download();
    team_->sum(sums);
    std::vector<double> errors(sums.size());
    for (uint32_t tile = 0; tile < errors.size(); ++tile) {
        errors[tile] = double(sums[tile]) * error_unit / tiles_.pixels_in(tile);
    }
    return errors;
}

}  // namespace rekindle
