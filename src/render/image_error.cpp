#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/vector.h"
#include "rekindle/error.h"
#include "rekindle/measure.h"

namespace rekindle {
namespace {

std::array<double, 3> channels(Rgb pixel) { return {pixel.x, pixel.y, pixel.z}; }

bool all_finite(Rgb pixel) {
    return std::isfinite(pixel.x) && std::isfinite(pixel.y) && std::isfinite(pixel.z);
}

void require_same_size(const Image& image, const Image& reference) {
    if (image.width == reference.width && image.pixels.size() == reference.pixels.size()) return;
    throw InputError({}, "the image and its reference differ in size");
}

bool same_bits(Rgb a, Rgb b) {
    using Bits = std::array<uint32_t, 3>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
}

}  // namespace

ImageError image_error(const Image& image, const Image& reference) {
    constexpr double darkest_square = 0.01;  // keeps black pixels from deciding the relative error
    require_same_size(image, reference);
    ImageError error;
    double squares = 0;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const Rgb pixel = image.pixels[i];
        const Rgb wanted = reference.pixels[i];
        if (!same_bits(pixel, wanted)) ++error.differing_pixels;
        if (!all_finite(pixel) || !all_finite(wanted)) {
            ++error.not_finite_pixels;
            continue;
        }
        error.mean_luminance += luminance(pixel);
        error.reference_luminance += luminance(wanted);
        for (size_t channel = 0; channel < 3; ++channel) {
            const double truth = channels(wanted)[channel];
            const double miss = std::abs(channels(pixel)[channel] - truth);
            error.max = std::max(error.max, miss);
            squares += miss * miss;
            error.relative_mse += miss * miss / (truth * truth + darkest_square);
        }
    }
    const double pixels = std::max(double(image.pixels.size() - error.not_finite_pixels), 1.0);
    error.rmse = std::sqrt(squares / (3 * pixels));
    error.relative_mse /= 3 * pixels;
    error.mean_luminance /= pixels;
    error.reference_luminance /= pixels;
    return error;
}

Image difference_image(const Image& image, const Image& reference, float gain) {
    require_same_size(image, reference);
    Image difference = image;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const Rgb miss = image.pixels[i] - reference.pixels[i];
        difference.pixels[i] =
            all_finite(miss) ? Rgb{std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)} * gain
                             : Rgb{1, 0, 1};
    }
    return difference;
}

}  // namespace rekindle
