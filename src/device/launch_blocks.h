// Runs block programs (see block.h) on a device.
//
// A block kernel is like a warp kernel (see launch.h), but its `operator()` takes a `Block`, its
// `Shared` belongs to the whole block, and `RK_BLOCK_KERNEL(TheKernel)` instantiates it.
#pragma once

#include "device/block.h"
#include "device/launch.h"

namespace rekindle {

/// Returns `threads`. Throws `OptionError` unless it is a power of two from 32 to 1024.
uint32_t checked_block_size(uint32_t threads);

/// Queues the grid's blocks, which may run in any order.
template <class Kernel>
void launch_blocks(Device& device, const Kernel& kernel, Grid grid) {
    checked_block_size(grid.threads);
    if (grid.blocks == 0) return;
    device.before_launch();
    if (device.info().backend == Backend::Cpu) {
        cpu::BlockLauncher<Kernel>::launch(device, kernel, grid);
    } else {
#ifdef REKINDLE_HAS_CUDA
        cuda::BlockLauncher<Kernel>::launch(device, kernel, grid);
#endif
    }
    device.after_launch(Kernel::name);
}

/// How many blocks of the kernel the device runs at once.
template <class Kernel>
uint32_t resident_blocks(const Device& device, uint32_t threads) {
#ifdef REKINDLE_HAS_CUDA
    if (device.info().backend == Backend::Cuda) {
        return cuda::BlockLauncher<Kernel>::resident_blocks(device, threads);
    }
#endif
    return cpu::BlockLauncher<Kernel>::resident_blocks(device, threads);
}

}  // namespace rekindle
