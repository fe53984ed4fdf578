#include "guide/census.h"

#include <algorithm>
#include <bit>

#include "device/launch.h"

namespace rekindle {
namespace {

constexpr uint32_t least_visits = 8;

uint32_t own_key(const CensusEntry& entry) { return uint32_t(entry.keys >> 32); }

}  // namespace

Census::Census(Device& device, uint32_t paths)
    : device_(&device),
      entries_(device, std::bit_ceil(paths * census_depth * guide_levels), "the guide"),
      busy_(device, entries_.size() / least_visits, "the guide"),
      busy_count_(device, 1, "the guide") {}

CensusView Census::begin() {
    entries_.clear();
    return {entries_.data(), uint32_t(entries_.size() - 1)};
}

CellLayout Census::choose_cells(uint32_t cells, uint32_t slots) {
    busy_count_.clear();
    launch(*device_,
           ListBusyBoxesKernel{entries_.data(), least_visits, busy_.data(), busy_count_.data()},
           warps_for(entries_.size()));
    std::vector<CensusEntry> boxes = busy_.download(busy_count_.read());
    const auto busier = [](const CensusEntry& a, const CensusEntry& b) {
        return a.visits != b.visits ? a.visits > b.visits : a.keys < b.keys;
    };
    if (boxes.size() > cells) {
        std::ranges::nth_element(boxes, boxes.begin() + cells, busier);
        boxes.resize(cells);
    }
    std::ranges::sort(boxes, busier);

    // A box whose slot a busier one has taken is left to the box around it.
    CellLayout layout{std::vector<uint32_t>(slots), {}};
    for (const CensusEntry& box : boxes) {
        uint32_t& slot = layout.slots[own_key(box) & (slots - 1)];
        if (slot != 0) continue;
        layout.parents.push_back(uint32_t(box.keys));
        slot = (own_key(box) & ~GuideGrid::cell_bits) | uint32_t(layout.parents.size());
    }
    const GuideGrid grid{layout.slots.data(), slots - 1, 0};
    for (uint32_t& parent : layout.parents) parent = grid.cell_of(parent, no_cell);
    return layout;
}

}  // namespace rekindle
