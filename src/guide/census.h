// Chooses the cells: the boxes that paths visit most.
#pragma once

#include "device/buffer.h"
#include "guide/census_kernel.h"

namespace rekindle {

struct CellLayout {
    std::vector<uint32_t> slots;    ///< for `GuideGrid`
    std::vector<uint32_t> parents;  ///< for each cell, the one around it, or `no_cell`
};

class Census {
public:
    Census(Device& device, uint32_t paths);

    /// Empties the table.
    CensusView begin();
    /// At most `cells` of them, in a hash table of `slots`, which is a power of two.
    CellLayout choose_cells(uint32_t cells, uint32_t slots);

private:
    Device* device_;
    Buffer<CensusEntry> entries_, busy_;
    Buffer<uint32_t> busy_count_;
};

}  // namespace rekindle
