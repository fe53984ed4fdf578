// Runs warp programs (see warp.h) on a device.
//
// A kernel is a struct of plain values and device pointers, with
//
//     static constexpr const char* name;         shown in profiles
//     template <class Warp> RK_INLINE void operator()(Warp& warp) const;
//
// It may also declare
//
//     struct Shared {...};                       each warp's own fast memory, not initialized,
//                                                which `operator()` takes as a second argument
//     struct BlockShared {...};                  or else the whole block's, in the same way
//     struct Spare {...};                        with that, more of it where the device has plenty:
//                                                the third argument points to it, or is null
//     static constexpr int warps_per_processor;  the GPU limits registers so that this many fit
//     static constexpr int warps_per_block;      how many start together and `meet`; by default 4
//     using OnCpu = ...;                         a kernel with the same members and results, which
//                                                the CPU runs instead
//
// Exactly one source file includes "device/instantiate.h" and says `RK_KERNEL(TheKernel)`.
#pragma once

#include "device/backends.h"
#include "device/warp.h"

namespace rekindle {

template <class Kernel>
concept HasSharedMemory = requires { typename Kernel::Shared; };

template <class Kernel>
concept HasBlockMemory = requires { typename Kernel::BlockShared; };

/// Queues `warps` warps of the kernel, which may run in any order.
template <class Kernel>
void launch(Device& device, const Kernel& kernel, uint32_t warps) {
    if (warps == 0) return;
    device.before_launch();
    if (device.info().backend == Backend::Cpu) {
        cpu::Launcher<Kernel>::launch(device, kernel, warps);
    } else {
#ifdef REKINDLE_HAS_CUDA
        cuda::Launcher<Kernel>::launch(device, kernel, warps);
#endif
    }
    device.after_launch(Kernel::name);
}

/// How many warps of the kernel the device runs at once.
template <class Kernel>
uint32_t resident_warps(const Device& device) {
#ifdef REKINDLE_HAS_CUDA
    if (device.info().backend == Backend::Cuda) {
        return cuda::Launcher<Kernel>::resident_warps(device);
    }
#endif
    return cpu::Launcher<Kernel>::resident_warps(device);
}

/// A GPU loads a kernel when it is first asked about it, which takes tens of milliseconds. This
/// asks now, so that the time is not counted as a render's.
template <class... Kernels>
void preload_kernels(const Device& device) {
    (resident_warps<Kernels>(device), ...);
}

}  // namespace rekindle
