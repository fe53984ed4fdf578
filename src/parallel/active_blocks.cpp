#include "parallel/active_blocks.h"

#include "device/launch.h"
#include "parallel/active_blocks_kernels.h"
#include "parallel/methods.h"

namespace rekindle {

ActiveBlocks::ActiveBlocks(Device& device, uint32_t capacity, uint32_t block_size)
    : device_(&device),
      capacity_(capacity),
      block_size_(block_size),
      list_(device, blocks_for(capacity, block_size), "the list of active blocks"),
      count_(device, 1, "the count of active blocks") {}

uint32_t ActiveBlocks::find(const uint32_t* flags, uint32_t size) {
    check_capacity("a search for active blocks", size, capacity_);
    count_.clear();
    launch(*device_, ListActiveBlocks{flags, size, block_size_, list_.data(), count_.data()},
           blocks_for(size, block_size_));
    return count_.read();
}

}  // namespace rekindle
