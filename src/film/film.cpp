#include "film/film.h"

#include "device/launch.h"
#include "film/develop.h"

namespace rekindle {

Film::Film(Device& device, int width, int height)
    : device_(&device),
      width_(width),
      height_(height),
      limbs_(device, size_t(width) * height * 3 * sum_limbs, "the film (lower --size, or --crop)"),
      rejected_(device, 1, "the film") {
    clear();
}

FilmView Film::view() const {
    return {limbs_.data(), rejected_.data(), uint32_t(width_ * height_)};
}

void Film::clear() {
    limbs_.clear();
    rejected_.clear();
}

Image Film::develop(uint32_t samples) const {
    const Buffer<Rgb> image(*device_, view().pixels, "the image (lower --size, or --crop)");
    launch(*device_, DevelopKernel{view(), max(samples, 1U), image.data()},
           warps_for(image.size()));
    return {width_, height_, image.download()};
}

}  // namespace rekindle
