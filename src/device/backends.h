// What each back end provides. Code outside device/ goes through `open_device` and `launch`.
#pragma once

#include "device/device.h"

namespace rekindle::cpu {

std::unique_ptr<Device> open(int threads);

template <class Kernel>
struct Launcher {
    static void launch(Device& device, const Kernel& kernel, uint32_t warps);
    static uint32_t resident_warps(const Device& device);
};

}  // namespace rekindle::cpu

namespace rekindle::cuda {

std::unique_ptr<Device> open(int ordinal);

template <class Kernel>
struct Launcher {
    static void launch(Device& device, const Kernel& kernel, uint32_t warps);
    static uint32_t resident_warps(const Device& device);
};

}  // namespace rekindle::cuda
