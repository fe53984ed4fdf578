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

/// A block's shared memory, without any `Spare`.
template <class Kernel>
constexpr size_t needed_bytes() {
    if constexpr (HasBlockMemory<Kernel>) {
        return sizeof(typename Kernel::BlockShared);
    } else if constexpr (HasSharedMemory<Kernel>) {
        static_assert(alignof(typename Kernel::Shared) <= alignof(uint4));
        return sizeof(typename Kernel::Shared) * warps_per_block<Kernel>;
    } else {
        return 0;
    }
}

template <class Kernel>
__global__ void __launch_bounds__(threads_per_block<Kernel>, blocks_per_processor<Kernel>())
    run(const __grid_constant__ Kernel kernel, uint32_t warps, uint32_t shared_bytes) {
    extern __shared__ uint4 shared[];
    Warp warp(blockIdx.x * warps_per_block<Kernel> + Warp::in_block(), warps);
    if (warp.index() >= warps) return;
    if constexpr (HasBlockMemory<Kernel>) {
        static_assert(needed_bytes<Kernel>() % sizeof(uint4) == 0);
        auto* needed = reinterpret_cast<typename Kernel::BlockShared*>(shared);
        auto* spare = reinterpret_cast<typename Kernel::Spare*>(needed + 1);
        kernel(warp, *needed, shared_bytes > needed_bytes<Kernel>() ? spare : nullptr);
    } else if constexpr (HasSharedMemory<Kernel>) {
        kernel(warp, reinterpret_cast<typename Kernel::Shared*>(shared)[Warp::in_block()]);
    } else {
        kernel(warp);
    }
}

/// Shared memory comes out of the L1 cache, so `Spare` is given only if it leaves a good part.
template <class Kernel>
size_t wanted_bytes() {
    if constexpr (HasBlockMemory<Kernel>) {
        constexpr size_t left_for_cache = 48 * 1024;
        constexpr size_t all = needed_bytes<Kernel>() + sizeof(typename Kernel::Spare);
        int ordinal = 0;
        int most = 0;
        check(cudaGetDevice(&ordinal), Kernel::name);
        check(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerMultiprocessor, ordinal),
              Kernel::name);
        if (all * blocks_per_processor<Kernel>() + left_for_cache <= size_t(most)) return all;
    }
    return needed_bytes<Kernel>();
}

/// More than 48 KB must be asked for, and Turing has 64 KB at most.
template <class Kernel>
int reserve_shared_bytes() {
    static_assert(needed_bytes<Kernel>() <= 64 * 1024);
    const int bytes = int(wanted_bytes<Kernel>());
    if (bytes > 0) {
        check(cudaFuncSetAttribute(run<Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
              Kernel::name);
    }
    return bytes;
}

template <class Kernel>
void Launcher<Kernel>::launch(Device& device, const Kernel& kernel, uint32_t warps) {
    cudaStream_t stream = enter(device);
    const uint32_t blocks = (warps - 1) / warps_per_block<Kernel> + 1;
    const int threads = threads_per_block<Kernel>;
    const int shared_bytes = reserve_shared_bytes<Kernel>();
    run<<<blocks, threads, shared_bytes, stream>>>(kernel, warps, shared_bytes);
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
