#include "schedule/sample_queue.h"

#include <algorithm>
#include <utility>

#include "device/launch.h"

namespace rekindle {
namespace {

constexpr const char* purpose = "the list of pixels (lower `size`, or `crop`)";

}  // namespace

SampleQueue::SampleQueue(const Film& film, Pixel corner, PixelShare share, SamplePart part)
    : film_(&film),
      corner_(corner),
      share_(share),
      part_(part),
      pixels_(film.device(), film.view().pixels, purpose),
      counter_(film.device(), 1, "the sample counter") {
    list_each_pixel();
}

/// The pixels go out tile by tile, so that a warp's camera rays stay together.
void SampleQueue::list_each_pixel() {
    const Tiles tiles = film_->tiles();
    std::vector<Pixel> pixels;
    pixels.reserve(pixels_.size());
    for (uint32_t tile = 0; tile < tiles.count(); ++tile) {
        if (!skipped_.empty() && skipped_[tile]) continue;
        for (uint32_t place = 0; place < Tiles::area; ++place) {
            const uint32_t x = tiles.x(tile, place);
            const uint32_t y = tiles.y(tile, place);
            if (!share_.has(tiles, x, y)) continue;
            pixels.push_back({uint16_t(corner_.x + x), uint16_t(corner_.y + y)});
        }
    }
    pixels_.upload(pixels);
    paths_per_pass_ = uint32_t(pixels.size());
}

void SampleQueue::skip(const std::vector<bool>& tiles) {
    if (std::exchange(skipped_, tiles) != tiles) list_each_pixel();
}

void SampleQueue::weigh(std::span<const uint32_t> weights) {
    if (weights.empty()) {
        if (weighted_) list_each_pixel();
        weighted_.reset();
        return;
    }
    Device& device = film_->device();
    const auto tiles = uint32_t(weights.size());
    if (!weighted_) {
        weighted_ = Weighted{
            {device, tiles, purpose}, {device, tiles, 1}, {device, pixels_.size(), purpose}};
    }
    weighted_->weights.upload(weights);
    const uint32_t active = weighted_->active_tiles.find(weighted_->weights.data(), tiles);
    counter_.clear();
    launch(device,
           ListPassKernel{film_->view(), corner_, share_, weighted_->active_tiles.list().data(),
                          weighted_->weights.data(), counter_.data(), pixels_.data(),
                          weighted_->turns.data()},
           active);
    paths_per_pass_ = uint32_t(counter_.read());
}

void SampleQueue::open(uint32_t first_pass, uint32_t count, Monitor monitor) {
    monitor_ = std::move(monitor);
    next_ = first_ = uint64_t{first_pass} * paths_per_pass_;
    slice_end_ = end_ = first_ + uint64_t{count} * paths_per_pass_;
    counter_.upload({&next_, 1});
}

void SampleQueue::catch_up() { next_ = std::min({counter_.read(), slice_end_, end_}); }

uint64_t SampleQueue::ask_monitor() {
    if (monitor_ && !monitor_(next_ - first_)) {
        end_ = (next_ + paths_per_pass_ - 1) / paths_per_pass_ * paths_per_pass_;
    }
    return remaining();
}

QueueView SampleQueue::view() const {
    return {counter_.data(),
            end_,
            pixels_.data(),
            weighted_ ? weighted_->turns.data() : nullptr,
            paths_per_pass_,
            ~uint64_t{0} / paths_per_pass_,
            part_};
}

QueueView SampleQueue::slice(uint64_t paths) {
    counter_.upload({&next_, 1});  // the claims that found the last slice empty ran past its end
    QueueView sliced = view();
    sliced.end = slice_end_ = next_ + std::min(paths, remaining());
    return sliced;
}

}  // namespace rekindle
