#include "parallel/scan.h"

#include "device/launch_blocks.h"
#include "parallel/scan_kernels.h"

namespace rekindle {
namespace {

size_t tiles_of_all_levels(uint32_t size, uint32_t threads) {
    const uint32_t tiles = blocks_for(size, threads);
    return tiles + (tiles > 1 ? tiles_of_all_levels(tiles, threads) : 0);
}

}  // namespace

Scanner::Scanner(Device& device, uint32_t capacity, ScanMethod method, uint32_t threads)
    : device_(&device),
      capacity_(capacity),
      method_(method),
      threads_(checked_block_size(threads)),
      totals_(device, tiles_of_all_levels(capacity, threads), "a scan's totals") {}

void Scanner::scan(ScanKind kind, const uint32_t* values, uint32_t size, uint32_t* sums) {
    check_capacity("a scan", size, capacity_);
    scan_level(kind, values, size, sums, totals_.data());
}

void Scanner::scan_level(ScanKind kind, const uint32_t* values, uint32_t size, uint32_t* sums,
                         uint32_t* totals) {
    const Grid grid{blocks_for(size, threads_), threads_};
    const TileScan tiles{kind, values, size, sums, totals};
    if (method_ == ScanMethod::HillisSteele) {
        launch_blocks(*device_, ScanTiles<HillisSteeleScan>{tiles}, grid);
    } else {
        launch_blocks(*device_, ScanTiles<BlellochScan>{tiles}, grid);
    }
    if (grid.blocks <= 1) return;
    scan_level(ScanKind::Exclusive, totals, grid.blocks, totals, totals + grid.blocks);
    launch_blocks(*device_, AddTileOffsets{totals, size, sums}, grid);
}

}  // namespace rekindle
