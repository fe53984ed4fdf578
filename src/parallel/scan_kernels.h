#pragma once

#include "parallel/block_scan.h"
#include "parallel/scan.h"

namespace rekindle {

struct TileScan {
    ScanKind kind;
    const uint32_t* values;
    uint32_t size;
    uint32_t* sums;
    uint32_t* totals;  ///< one for each tile
};

/// Each block scans its own tile. A thread touches only its own item, so this works in place.
template <class BlockScan>
struct ScanTiles : TileScan {
    static constexpr const char* name = BlockScan::name;
    using Shared = typename BlockScan::Shared;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        PerThread<Block, uint32_t> own;
        PerThread<Block, uint32_t> through;
        for (const Thread thread : block) {
            own[thread] = block.global(thread) < size ? values[block.global(thread)] : 0;
            through[thread] = own[thread];
        }
        BlockScan::scan(block, shared, through);
        for (const Thread thread : block) {
            const uint32_t sum = through[thread] - (kind == ScanKind::Exclusive ? own[thread] : 0);
            if (block.global(thread) < size) sums[block.global(thread)] = sum;
            if (thread + 1 == block.size()) totals[block.index()] = through[thread];
        }
    }
};

/// Adds to each tile the sum of the tiles before it.
struct AddTileOffsets {
    static constexpr const char* name = "scan (offsets)";

    const uint32_t* offsets;
    uint32_t size;
    uint32_t* sums;

    template <class Block>
    RK_INLINE void operator()(Block& block) const {
        const uint32_t offset = offsets[block.index()];
        for (const Thread thread : block) {
            if (block.global(thread) < size) sums[block.global(thread)] += offset;
        }
    }
};

}  // namespace rekindle
