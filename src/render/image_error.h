// How far an image is from a reference of the same size.
#pragma once

#include "core/vector.h"
#include "rekindle/image.h"

namespace rekindle {

/// Means are over the three channels of the pixels that are finite in both images.
struct ImageError {
    uint64_t differing_pixels = 0;  ///< in any bit
    uint64_t not_finite_pixels = 0;
    double max = 0;
    double rmse = 0;
    /// The mean of (image − reference)² / (reference² + 0.01).
    double relative_mse = 0;
    double mean_luminance = 0;
    double reference_luminance = 0;

    bool identical() const { return differing_pixels == 0; }
    /// It is 1 for two black images, and infinite if only the reference is black.
    double mean_ratio() const {
        return mean_luminance == reference_luminance ? 1 : mean_luminance / reference_luminance;
    }
};

ImageError image_error(const Image& image, const Image& reference);

/// gain × |image − reference| in each channel. A pixel that is not finite in either is magenta.
Image difference_image(const Image& image, const Image& reference, float gain = 1);

}  // namespace rekindle
