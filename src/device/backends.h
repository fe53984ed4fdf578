// What each back end provides. Code outside device/ goes through `open_device` and `launch`.
#pragma once

#include "device/block.h"
#include "device/device.h"

namespace rekindle::cpu {

std::unique_ptr<Device> open(int threads, const std::string& why_not_gpu = "");

template <class Kernel>
struct Launcher {
    static void launch(Device& device, const Kernel& kernel, uint32_t warps);
    static uint32_t resident_warps(const Device& device);
};

template <class Kernel>
struct BlockLauncher {
    static void launch(Device& device, const Kernel& kernel, Grid grid);
    static uint32_t resident_blocks(const Device& device, uint32_t threads);
};

}  // namespace rekindle::cpu

namespace rekindle::cuda {

std::unique_ptr<Device> open(int ordinal);

template <class Kernel>
struct Launcher {
    static void launch(Device& device, const Kernel& kernel, uint32_t warps);
    static uint32_t resident_warps(const Device& device);
};

template <class Kernel>
struct BlockLauncher {
    static void launch(Device& device, const Kernel& kernel, Grid grid);
    static uint32_t resident_blocks(const Device& device, uint32_t threads);
};

}  // namespace rekindle::cuda
