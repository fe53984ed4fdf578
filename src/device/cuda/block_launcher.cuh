// Runs a kernel's blocks on the GPU.
#pragma once

#include "device/cuda/block.cuh"
#include "device/cuda/check.h"
#include "device/launch_blocks.h"

namespace rekindle::cuda {

template <class Kernel>
__global__ void __launch_bounds__(max_block_size) run_block(const __grid_constant__ Kernel kernel) {
    Block block;
    if constexpr (HasSharedMemory<Kernel>) {
        __shared__ typename Kernel::Shared shared;
        kernel(block, shared);
    } else {
        kernel(block);
    }
}

template <class Kernel>
void BlockLauncher<Kernel>::launch(Device& device, const Kernel& kernel, Grid grid) {
    run_block<<<grid.blocks, grid.threads, 0, enter(device)>>>(kernel);
    check(cudaGetLastError(), Kernel::name);
}

template <class Kernel>
uint32_t BlockLauncher<Kernel>::resident_blocks(const Device& device, uint32_t threads) {
    enter(device);
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, run_block<Kernel>, threads, 0),
          Kernel::name);
    return blocks * device.info().processors;
}

}  // namespace rekindle::cuda
