// Spreads a kernel's blocks over OpenMP threads.
#pragma once

#include <algorithm>

#include "device/cpu/block.h"
#include "device/launch_blocks.h"

namespace rekindle::cpu {

template <class Kernel>
void BlockLauncher<Kernel>::launch(Device& device, const Kernel& kernel, Grid grid) {
    const int threads = int(std::min<uint32_t>(device.info().processors, grid.blocks));
#pragma omp parallel for num_threads(threads) schedule(static)
    for (uint32_t index = 0; index < grid.blocks; ++index) {
        Block block(index, grid);
        if constexpr (HasSharedMemory<Kernel>) {
            typename Kernel::Shared shared;
            kernel(block, shared);
        } else {
            kernel(block);
        }
    }
}

template <class Kernel>
uint32_t BlockLauncher<Kernel>::resident_blocks(const Device& device, uint32_t /*threads*/) {
    return device.info().processors;
}

}  // namespace rekindle::cpu
