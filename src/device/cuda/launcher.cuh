// Runs a kernel's warps on the GPU, four to a block.
#pragma once

#include "device/cuda/check.h"
#include "device/cuda/warp.cuh"
#include "device/launch.h"

namespace rekindle::cuda {

inline constexpr int warps_per_block = 4;
inline constexpr int threads_per_block = warps_per_block * warp_size;

template <class Kernel>
constexpr int blocks_per_processor() {
    if constexpr (requires { Kernel::warps_per_processor; }) {
        return Kernel::warps_per_processor / warps_per_block;
    } else {
        return 1;
    }
}

template <class Kernel>
__global__ void __launch_bounds__(threads_per_block, blocks_per_processor<Kernel>())
    run(const __grid_constant__ Kernel kernel, uint32_t warps) {
    const uint32_t in_block = threadIdx.x / warp_size;
    Warp warp(blockIdx.x * warps_per_block + in_block, warps);
    if (warp.index() >= warps) return;
    if constexpr (HasSharedMemory<Kernel>) {
        __shared__ typename Kernel::Shared shared[warps_per_block];
        kernel(warp, shared[in_block]);
    } else {
        kernel(warp);
    }
}

template <class Kernel>
void Launcher<Kernel>::launch(Device& /*device*/, const Kernel& kernel, uint32_t warps) {
    run<<<(warps + warps_per_block - 1) / warps_per_block, threads_per_block>>>(kernel, warps);
    check(cudaGetLastError(), Kernel::name);
}

template <class Kernel>
uint32_t Launcher<Kernel>::resident_warps(const Device& device) {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, run<Kernel>, threads_per_block, 0),
          Kernel::name);
    return blocks * warps_per_block * device.info().processors;
}

}  // namespace rekindle::cuda
