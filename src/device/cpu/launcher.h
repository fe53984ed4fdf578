// Spreads a kernel's warps over OpenMP threads.
#pragma once

#include <algorithm>
#include <bit>

#include "device/cpu/warp.h"
#include "device/launch.h"

namespace rekindle::cpu {

/// Out of line, so that there is one copy of a kernel that stands in for many.
template <class Kernel>
[[gnu::noinline]] void run_warps(Device& device, const Kernel& kernel, uint32_t warps) {
    const int threads = int(std::min<uint32_t>(device.info().processors, warps));
    // Warps differ in cost, so threads take them in turns; about 16 turns each keeps that cheap.
    const uint32_t turn = std::max(1U, warps / (16 * threads));
#pragma omp parallel for num_threads(threads) schedule(dynamic, turn)
    for (uint32_t index = 0; index < warps; ++index) {
        Warp warp(index, warps);
        if constexpr (HasBlockMemory<Kernel>) {
            typename Kernel::BlockShared shared;
            kernel(warp, shared, nullptr);
        } else if constexpr (HasSharedMemory<Kernel>) {
            typename Kernel::Shared shared;
            kernel(warp, shared);
        } else {
            kernel(warp);
        }
    }
}

template <class Kernel>
void Launcher<Kernel>::launch(Device& device, const Kernel& kernel, uint32_t warps) {
    if constexpr (requires { typename Kernel::OnCpu; }) {
        run_warps(device, std::bit_cast<typename Kernel::OnCpu>(kernel), warps);
    } else {
        run_warps(device, kernel, warps);
    }
}

template <class Kernel>
uint32_t Launcher<Kernel>::resident_warps(const Device& device) {
    return device.info().processors;
}

}  // namespace rekindle::cpu
