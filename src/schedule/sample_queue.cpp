#include "schedule/sample_queue.h"

#include <algorithm>

namespace rekindle {
namespace {

std::vector<Pixel> in_tiles(Pixel corner, int width, int height) {
    constexpr int tile_width = 8;
    constexpr int tile_height = warp_size / tile_width;
    std::vector<Pixel> pixels;
    pixels.reserve(size_t(width) * height);
    for (int top = 0; top < height; top += tile_height) {
        for (int left = 0; left < width; left += tile_width) {
            for (int y = top; y < std::min(top + tile_height, height); ++y) {
                for (int x = left; x < std::min(left + tile_width, width); ++x) {
                    pixels.push_back({uint16_t(corner.x + x), uint16_t(corner.y + y)});
                }
            }
        }
    }
    return pixels;
}

}  // namespace

SampleQueue::SampleQueue(Device& device, Pixel corner, int width, int height)
    : pixels_(device, in_tiles(corner, width, height), "the list of pixels (lower --size)"),
      counter_(device, 1, "the sample counter") {}

void SampleQueue::open(uint32_t first_sample, uint32_t count, Monitor monitor) {
    monitor_ = std::move(monitor);
    next_ = first_ = first_sample * pixels_.size();
    slice_end_ = end_ = first_ + count * pixels_.size();
    counter_.upload({&next_, 1});
}

uint64_t SampleQueue::poll() {
    next_ = std::min({counter_.read(), slice_end_, end_});
    if (monitor_ && !monitor_(next_ - first_)) {
        end_ = (next_ + pixels_.size() - 1) / pixels_.size() * pixels_.size();
    }
    return remaining();
}

QueueView SampleQueue::view() const {
    return {counter_.data(), end_, pixels_.data(), uint32_t(pixels_.size()),
            ~uint64_t{0} / pixels_.size()};
}

QueueView SampleQueue::slice(uint64_t paths) {
    counter_.upload({&next_, 1});  // the claims that found the last slice empty ran past its end
    QueueView sliced = view();
    sliced.end = slice_end_ = next_ + std::min(paths, remaining());
    return sliced;
}

}  // namespace rekindle
