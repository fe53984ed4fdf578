#include "parallel/moments.h"

#include "device/launch_blocks.h"
#include "parallel/moments_kernels.h"

namespace rekindle {

MomentReducer::MomentReducer(Device& device)
    : device_(&device), of_block_(device, max_block_size, "the blocks' moments") {}

void MomentReducer::reduce(const float* values, uint32_t size, Moments* result) {
    Grid grid;
    grid.blocks =
        min(blocks_for(size, grid.threads * BlockMoments::items_in_flight), max_block_size);
    launch_blocks(*device_, BlockMoments{values, size, of_block_.data()}, grid);
    launch_blocks(*device_, TotalMoments{of_block_.data(), grid.blocks, result},
                  {1, max_block_size});
}

}  // namespace rekindle
