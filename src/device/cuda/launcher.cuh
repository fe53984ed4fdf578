// Runs a kernel's warps on the GPU.
#pragma once

#include "device/cuda/check.h"
#include "device/cuda/warp.cuh"
#include "device/launch.h"

namespace rekindle::cuda {

template <class Kernel>
inline constexpr int warps_per_block = 4;

template <class Kernel>
    requires(Kernel::warps_per_block > 0)
inline constexpr int warps_per_block<Kernel> = Kernel::warps_per_block;

template <class Kernel>
inline constexpr int threads_per_block = warps_per_block<Kernel> * warp_size;

template <class Kernel>
constexpr int blocks_per_processor() {
    if constexpr (requires { Kernel::warps_per_processor; }) {
        return Kernel::warps_per_processor / warps_per_block<Kernel>;
    } else {
        return 1;
    }
}

template <class Kernel>
__global__ void __launch_bounds__(threads_per_block<Kernel>, blocks_per_processor<Kernel>())
    run(const __grid_constant__ Kernel kernel, uint32_t warps) {
    const uint32_t in_block = threadIdx.x / warp_size;
    Warp warp(blockIdx.x * warps_per_block<Kernel> + in_block, warps);
    if (warp.index() >= warps) return;
    if constexpr (HasSharedMemory<Kernel>) {
        extern __shared__ uint4 shared[];
        kernel(warp, reinterpret_cast<typename Kernel::Shared*>(shared)[in_block]);
    } else {
        kernel(warp);
    }
}

/// A block's shared memory. More than 48 KB must be asked for, and Turing has 64 KB at most.
template <class Kernel>
int reserve_shared_bytes() {
    if constexpr (HasSharedMemory<Kernel>) {
        constexpr int bytes = sizeof(typename Kernel::Shared) * warps_per_block<Kernel>;
        static_assert(bytes <= 64 * 1024 && alignof(typename Kernel::Shared) <= alignof(uint4));
        check(cudaFuncSetAttribute(run<Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
              Kernel::name);
        return bytes;
    } else {
        return 0;
    }
}

template <class Kernel>
void Launcher<Kernel>::launch(Device& device, const Kernel& kernel, uint32_t warps) {
    cudaStream_t stream = enter(device);
    const uint32_t blocks = (warps - 1) / warps_per_block<Kernel> + 1;
    const int threads = threads_per_block<Kernel>;
    const int shared_bytes = reserve_shared_bytes<Kernel>();
    run<<<blocks, threads, shared_bytes, stream>>>(kernel, warps);
    check(cudaGetLastError(), Kernel::name);
}

template <class Kernel>
uint32_t Launcher<Kernel>::resident_warps(const Device& device) {
    enter(device);
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
              &blocks, run<Kernel>, threads_per_block<Kernel>, reserve_shared_bytes<Kernel>()),
          Kernel::name);
    return blocks * warps_per_block<Kernel> * device.info().processors;
}

}  // namespace rekindle::cuda
