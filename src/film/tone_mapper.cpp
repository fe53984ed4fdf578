#include "film/tone_mapper.h"

#include "device/launch.h"
#include "film/tone_kernels.h"
#include "parallel/reduce.h"

namespace rekindle {
namespace {

constexpr std::string_view tone_purpose = "tone mapping (lower `size`, or `crop`)";

bool needs_histogram(const Look& look) {
    if (!is_colour(look.layer)) return is_scalar(look.layer);
    return look.auto_exposure || look.tone_map == ToneMap::Equalize;
}

}  // namespace

ToneMapper::Meter::Meter(Device& device, uint32_t pixels)
    : values(device, pixels, tone_purpose),
      extremes(device, 2, tone_purpose),
      keys(device, pixels, tone_purpose),
      cumulative(device, tone_bins, tone_purpose),
      levels(device, 1, tone_purpose),
      histogram(device, pixels, tone_bins, HistogramMethod::LocalBins),
      scanner(device, tone_bins, ScanMethod::HillisSteele) {}

void ToneMapper::Meter::measure(Device& device, const LayerView& layers, const Look& look) {
    const uint32_t pixels = layers.pixels();
    const ToneHistogram view{extremes.data(), cumulative.data()};
    launch(device, MeasureLevels{{layers, look.layer}, view, values.data()}, warps_for(pixels));
    reduce<op::Min>(device, ReduceMethod::GridStride, values.data(), pixels, view.extremes);
    reduce<op::Max>(device, ReduceMethod::GridStride, values.data(), pixels, view.extremes + 1);
    launch(device, BinLevels{view, values.data(), pixels, keys.data()}, warps_for(pixels));
    histogram.count(keys.data(), pixels, view.cumulative);
    scanner.scan(ScanKind::Inclusive, view.cumulative, tone_bins, view.cumulative);
    launch(device, ChooseLevels{view, look, levels.data()}, 1);
}

ToneMapper::ToneMapper(Device& device, uint32_t pixels)
    : device_(&device), srgb_(device, 1, tone_purpose), picture_(device, pixels, tone_purpose) {
    const SrgbTable table;
    srgb_.upload({&table, 1});
}

const Buffer<Rgba8>& ToneMapper::paint(const LayerView& layers, const Look& look) {
    Paint kernel{{layers, look.layer}, look.tone_map,  {}, nullptr, look.exposure,
                 srgb_.data(),         picture_.data()};
    if (needs_histogram(look)) {
        if (!meter_) meter_.emplace(*device_, layers.pixels());
        meter_->measure(*device_, layers, look);
        kernel.histogram = {meter_->extremes.data(), meter_->cumulative.data()};
        kernel.levels = meter_->levels.data();
    }
    launch(*device_, kernel, warps_for(layers.pixels()));
    look_ = look;
    return picture_;
}

Levels ToneMapper::levels() const {
    return needs_histogram(look_) ? meter_->levels.read() : Levels{0, 0, look_.exposure};
}

Rgba8 heat_map_colour(float place) { return heat_colour(place); }

}  // namespace rekindle
