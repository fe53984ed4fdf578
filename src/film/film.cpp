#include "film/film.h"

#include "device/launch.h"
#include "film/develop.h"

namespace rekindle {

Film::Film(Device& device, int width, int height)
    : device_(&device),
      tiles_{uint32_t(width), uint32_t(height)},
      limbs_(device, size_t(width) * height * 3 * FilmView::planes,
             "the film (lower `size`, or `crop`)"),
      rejected_(device, 1, "the film"),
      tile_samples_on_device_(device, tiles_.count(), "the film (lower `size`, or `crop`)") {
    clear();
}

FilmView Film::view() const {
    return {limbs_.data(), rejected_.data(), tile_samples_on_device_.data(), tiles_,
            tiles_.width * tiles_.height};
}

void Film::clear() {
    limbs_.clear();
    rejected_.clear();
    tile_samples_.assign(tiles_.count(), 0);
    tile_samples_on_device_.clear();
}

void Film::count_samples(uint32_t passes, std::span<const uint32_t> weights) {
    for (size_t tile = 0; tile < tile_samples_.size(); ++tile) {
        tile_samples_[tile] += passes * (weights.empty() ? 1 : weights[tile]);
    }
    tile_samples_on_device_.upload(tile_samples_);
}

Image Film::develop() const {
    const Buffer<Rgb> image(*device_, view().pixels, "the image (lower `size`, or `crop`)");
    launch(*device_, DevelopKernel{view(), image.data()}, warps_for(image.size()));
    return {width(), height(), image.download()};
}

}  // namespace rekindle
