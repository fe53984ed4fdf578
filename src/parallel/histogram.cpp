#include "parallel/histogram.h"

#include <fmt/core.h>

#include "device/launch_blocks.h"
#include "parallel/histogram_kernels.h"
#include "rekindle/error.h"

namespace rekindle {

Histogram::Histogram(Device& device, uint32_t capacity, uint32_t bins, HistogramMethod method)
    : device_(&device), capacity_(capacity), bins_(bins), method_(method) {
    if (bins == 0 || bins > max_histogram_bins) {
        throw OptionError(
            fmt::format("a histogram cannot have {} bins: use 1 to {}", bins, max_histogram_bins));
    }
    if (method != HistogramMethod::Sort) return;
    sorter_ = open_baseline(device);
    clamped_ = Buffer<uint32_t>(device, capacity, "a histogram's keys");
    sorted_ = Buffer<uint32_t>(device, capacity, "a histogram's sorted keys");
}

void Histogram::count(const uint32_t* keys, uint32_t size, uint32_t* counts) {
    check_capacity("a histogram", size, capacity_);
    const Binning binning{keys, size, bins_, counts};
    if (method_ == HistogramMethod::Sort) {
        launch(*device_, ClampKeys{binning, clamped_.data()}, warps_for(size));
        sorter_->sort(clamped_.data(), size, highest_bit(bins_) + 1, sorted_.data());
        launch(*device_, MeasureRuns{{sorted_.data(), size, bins_, counts}}, warps_for(bins_));
        return;
    }
    device_->fill(counts, 0, bins_ * sizeof(uint32_t));
    if (method_ == HistogramMethod::GlobalAtomics) {
        launch(*device_, GlobalHistogram{binning}, warps_for(size));
    } else {
        Grid grid;
        grid.blocks = min(resident_blocks<LocalHistogram>(*device_, grid.threads),
                          blocks_for(size, grid.threads * LocalHistogram::keys_in_flight));
        launch_blocks(*device_, LocalHistogram{binning}, grid);
    }
}

}  // namespace rekindle
