// How noisy a film is. docs/noise.md defines the figure.
#pragma once

#include <optional>

#include "film/film.h"
#include "film/noise_sums.h"
#include "parallel/histogram.h"
#include "rekindle/statistics.h"
#include "rekindle/team.h"

namespace rekindle {

/// Measures films of one size, with 12 bytes a pixel of its own. In a team, each pixel must be
/// black in all films but one, and all ranks get the figures of the whole image.
class NoiseMeter {
public:
    explicit NoiseMeter(const Film& film, const Team& team = Team::alone());

    Noise measure(const Film& film);

    /// For each tile of the film last measured, the mean of its pixels' squared relative errors.
    /// Here each error is over the pixel's own luminance, so one firefly cannot claim all samples.
    std::vector<double> tile_errors() const;

private:
    void share_levels();
    void find_median();

    Device* device_;
    const Team* team_;
    Tiles tiles_;
    Buffer<PixelLevel> levels_;
    Buffer<uint32_t> keys_;
    Buffer<uint32_t> counts_;
    Buffer<NoiseSums> sums_;
    Buffer<uint64_t> tile_errors_;
    Histogram histogram_;
};

}  // namespace rekindle
