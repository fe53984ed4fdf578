#include "parallel/compact.h"

#include "device/launch.h"
#include "parallel/compact_kernels.h"

namespace rekindle {
namespace {

uint32_t counts_needed(CompactMethod method, uint32_t size) {
    if (method == CompactMethod::Baseline) return 0;
    return method == CompactMethod::Scan ? size : warps_for(size);
}

}  // namespace

Compactor::Compactor(Device& device, uint32_t capacity, CompactMethod method)
    : device_(&device),
      capacity_(capacity),
      method_(method),
      counts_(device, counts_needed(method, capacity), "a compaction's counts"),
      scanner_(device, counts_needed(method, capacity), ScanMethod::HillisSteele) {
    if (method != CompactMethod::Baseline) return;
    baseline_ = open_baseline(device);
    baseline_->reserve_compaction(capacity);
}

void Compactor::compact(const uint32_t* indices_in, const uint32_t* flags, const uint32_t* size_in,
                        uint32_t max_size, uint32_t* indices_out, uint32_t* size_out) {
    check_capacity("a compaction", max_size, capacity_);
    const Compaction compaction{indices_in, flags, size_in, max_size, indices_out, size_out};
    const uint32_t warps = warps_for(max_size);
    uint32_t* counts = counts_.data();
    if (max_size == 0) {
        device_->fill(size_out, 0, sizeof(uint32_t));
    } else if (method_ == CompactMethod::Scan) {
        launch(*device_, CountItems{compaction, counts}, warps);
        scanner_.scan(ScanKind::Inclusive, counts, max_size, counts);
        launch(*device_, PackItems{compaction, counts}, warps);
    } else if (method_ == CompactMethod::Ballot) {
        launch(*device_, CountWarps{compaction, counts}, warps);
        scanner_.scan(ScanKind::Inclusive, counts, warps, counts);
        launch(*device_, PackWarps{compaction, counts}, warps);
    } else {
        baseline_->compact(compaction);
    }
}

}  // namespace rekindle
