#pragma once

#include <optional>

#include "film/layer_view.h"
#include "film/srgb.h"
#include "parallel/histogram.h"
#include "parallel/scan.h"

namespace rekindle {

/// Turns a layer into 8-bit pixels on the device. A plain exposure is one kernel. Automatic
/// exposure, equalization and heat maps first take a histogram: reduce, count, scan.
class ToneMapper {
public:
    ToneMapper(Device& device, uint32_t pixels);

    size_t pixels() const { return picture_.size(); }

    /// There is no host wait, and only the first histogram allocates.
    const Buffer<Rgba8>& paint(const LayerView& layers, const Look& look);

    /// What the last `paint` used. It may wait for the device.
    Levels levels() const;

private:
    struct Meter {
        Meter(Device& device, uint32_t pixels);
        void measure(Device& device, const LayerView& layers, const Look& look);

        Buffer<float> values, extremes;
        Buffer<uint32_t> keys, cumulative;
        Buffer<Levels> levels;
        Histogram histogram;
        Scanner scanner;
    };

    Device* device_;
    Buffer<SrgbTable> srgb_;
    Buffer<Rgba8> picture_;
    std::optional<Meter> meter_;
    Look look_;
};

}  // namespace rekindle
