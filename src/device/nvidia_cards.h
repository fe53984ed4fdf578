#pragma once

#include <filesystem>

namespace rekindle {

/// Whether this process is meant to have an NVIDIA GPU, driver or no driver: one is on the bus, and
/// `CUDA_VISIBLE_DEVICES` does not hide them all.
bool expects_nvidia_card(const std::filesystem::path& bus = "/sys/bus/pci/devices");

}  // namespace rekindle
