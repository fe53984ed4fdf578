#include "schedule/counters.h"

namespace rekindle {

Counters::Counters(Device& device)
    : device_(&device), shards_(device, counter_shards, "the lane counters") {
    reset();
}

void Counters::reset() {
    shards_.clear();
    steps_ = {};
    lane_map_ = {};
}

void Counters::start_trace(uint32_t steps_per_bin) {
    steps_per_bin_ = steps_per_bin;
    steps_ = {*device_, max_bins, "the utilization trace"};
    lane_map_ = {*device_, size_t{mapped_steps} * mapped_lanes, "the lane map"};
    steps_.clear();
    lane_map_.clear();
}

CountersView Counters::view() const {
    return {shards_.data(), steps_.data(), max_bins, steps_per_bin_, lane_map_.data()};
}

Totals Counters::totals() const {
    Totals totals;
    for (const CounterShard& shard : shards_.download()) {
        const uint64_t lanes = shard.bvh_steps * warp_size;
        totals.steady += shard.steady;
        totals.drain += shard.drain;
        totals.traversal += {lanes, lanes, shard.bvh_active};
        totals.shading_steps += shard.shading_steps;
        totals.closest_rays += shard.closest_rays;
        totals.shadow_rays += shard.shadow_rays;
        totals.cut_off += shard.cut_off;
    }
    return totals;
}

UtilizationTrace Counters::trace() const {
    UtilizationTrace trace{steps_per_bin_, steps_.download(), lane_map_.download()};
    while (!trace.bins.empty() && trace.bins.back().launched == 0) trace.bins.pop_back();
    return trace;
}

}  // namespace rekindle
