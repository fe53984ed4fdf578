#pragma once

#include "core/image.h"
#include "device/buffer.h"
#include "film/film_view.h"

namespace rekindle {

/// Accumulates samples on a device, in 96 bytes a pixel. It starts out black.
class Film {
public:
    Film(Device& device, int width, int height);

    FilmView view() const;
    void clear();

    /// The mean of each pixel, given how many samples each has had.
    Image develop(uint32_t samples) const;

    /// How many samples were left out for being negative, not finite, or 2^64 and above.
    uint64_t rejected_samples() const { return rejected_.read(); }

private:
    Device* device_;
    int width_;
    int height_;
    Buffer<uint64_t> limbs_;
    Buffer<uint64_t> rejected_;
};

}  // namespace rekindle
