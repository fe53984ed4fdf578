#include "device/launch_blocks.h"

#include <fmt/core.h>

#include "rekindle/error.h"

namespace rekindle {

uint32_t checked_block_size(uint32_t threads) {
    if (threads >= warp_size && threads <= max_block_size && std::has_single_bit(threads)) {
        return threads;
    }
    throw OptionError(
        fmt::format("a block cannot have {} threads: use a power of two from {} to {}", threads,
                    warp_size, max_block_size));
}

}  // namespace rekindle
