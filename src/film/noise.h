// How noisy a film is. docs/noise.md defines the figure.
#pragma once

#include <optional>

#include "film/film.h"
#include "film/noise_kernels.h"
#include "parallel/histogram.h"
#include "parallel/team.h"

namespace rekindle {

/// With fewer samples a pixel, the estimate would be far too low.
inline constexpr uint32_t least_samples_for_noise = 4;

struct Noise {
    /// The root mean square, over lit pixels, of the luminance's standard error over (luminance +
    /// 0.1 × the median). It is empty if samples are too few or no pixel is lit.
    std::optional<double> level;
    double unlit_share = 1;
    double median_luminance = 0;  ///< of lit pixels
    double worst_pixel = 0;       ///< the largest relative error
    double without_worst = 0;     ///< the level if that pixel had no error

    bool operator==(const Noise&) const = default;
};

/// Measures films of one size, with 12 bytes a pixel of its own. In a team, each pixel must be
/// black in all films but one, and all ranks get the figures of the whole image.
class NoiseMeter {
public:
    explicit NoiseMeter(const Film& film, const Team& team = Team::alone());

    Noise measure(const Film& film);

    /// For each tile of the film last measured, the mean of its pixels' squared relative errors.
    std::vector<double> tile_errors() const;

private:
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
