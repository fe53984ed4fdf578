#pragma once

#include "core/vector.h"
#include "device/buffer.h"
#include "film/film_view.h"
#include "rekindle/image.h"

namespace rekindle {

/// Accumulates samples on a device, in 192 bytes a pixel. It starts out black, with no samples.
class Film {
public:
    Film(Device& device, int width, int height);

    Device& device() const { return *device_; }
    int width() const { return int(tiles_.width); }
    int height() const { return int(tiles_.height); }
    Tiles tiles() const { return tiles_; }
    FilmView view() const;
    void clear();

    /// Records that each tile has had `passes` times its weight more samples. With no weights, each
    /// is 1.
    void count_samples(uint32_t passes, std::span<const uint32_t> weights = {});
    const std::vector<uint32_t>& tile_samples() const { return tile_samples_; }

    /// The mean of each pixel.
    Image develop() const;

    /// How many samples were left out for being negative, not finite, or 2^64 and above.
    uint64_t rejected_samples() const { return rejected_.read(); }

private:
    Device* device_;
    Tiles tiles_;
    Buffer<uint64_t> limbs_;
    Buffer<uint64_t> rejected_;
    std::vector<uint32_t> tile_samples_;
    Buffer<uint32_t> tile_samples_on_device_;
};

}  // namespace rekindle
