#include "scene/discrete_table.h"

#include <numeric>

namespace rekindle {

DiscreteView DiscreteTable::add_row(std::span<const double> weights) {
    count_ = uint32_t(weights.size());
    if (count_ == 0) return {};
    const size_t first = starts_.size();
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double to_share = DiscreteView::total - count_;  // after one number for each item
    double before = 0;
    for (uint32_t item = 0; item < count_; ++item) {
        const double share = total > 0 ? before / total : double(item) / count_;
        starts_.push_back(item + uint32_t(share * to_share));
        before += weights[item];
    }
    starts_.push_back(DiscreteView::total);

    uint32_t owner = 0;
    for (uint64_t part = 0; part <= count_; ++part) {
        const uint64_t number = part * DiscreteView::total / count_;
        while (owner + 1 < count_ && starts_[first + owner + 1] <= number) ++owner;
        guide_.push_back(owner);
    }
    return {&starts_[first], &guide_[first], count_};
}

DiscreteView DiscreteTable::upload(Device& device) {
    device_starts_ = {device, std::exchange(starts_, {}), "the lights"};
    device_guide_ = {device, std::exchange(guide_, {}), "the lights"};
    return {device_starts_.data(), device_guide_.data(), count_};
}

}  // namespace rekindle
