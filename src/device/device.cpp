#include "device/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "device/backends.h"
#include "device/nvidia_cards.h"
#include "rekindle/error.h"

namespace rekindle {

void* Device::allocate(size_t bytes, std::string_view purpose) {
    if (bytes == 0) return nullptr;
    void* memory = try_allocate(bytes);
    if (memory == nullptr) {
        constexpr double mebibyte = 1 << 20;
        throw DeviceError(fmt::format(
            "not enough memory on {}: at least {:.0f} MiB are needed, of which {:.0f} MiB for {}; "
            "lower `size` or `pool`, or use fewer triangles or smaller textures{}",
            info_.name, (double(usage_.bytes) + double(bytes)) / mebibyte, double(bytes) / mebibyte,
            purpose, info_.backend == Backend::Cpu ? "" : ", or try `device` cpu"));
    }
    usage_.bytes += bytes;
    usage_.peak_bytes = std::max(usage_.peak_bytes, usage_.bytes);
    return memory;
}

void Device::release(void* memory, size_t bytes) noexcept {
    if (memory == nullptr) return;
    free(memory);
    usage_.bytes -= bytes;
}

void Device::download(void* to, const void* from, size_t bytes) {
    ++usage_.host_waits;
    copy_to_host(to, from, bytes);
}

void Device::wait() {
    ++usage_.host_waits;
    synchronize();
}

Profile Device::finish_profile() {
    profiling_ = false;
    return std::exchange(profile_, {});
}

void Device::before_launch() {
    ++usage_.launches;
    if (profiling_) start_clock();
}

void Device::after_launch(const char* kernel_name) {
    if (!profiling_) return;
    const double seconds = stop_clock();
    KernelTime& time = profile_.kernels[kernel_name];
    time.seconds += seconds;
    ++time.launches;
    if (profile_.timeline.size() < Profile::max_timeline) {
        profile_.timeline.push_back({kernel_name, seconds});
    }
}

namespace {

std::optional<int> cuda_ordinal(std::string_view name) {
    if (name == "cuda") return 0;
    if (!name.starts_with("cuda:")) return {};
    int ordinal = -1;
    const char* end = name.data() + name.size();
    const bool whole = std::from_chars(name.data() + 5, end, ordinal).ptr == end;
    return whole && ordinal >= 0 ? std::optional(ordinal) : std::nullopt;
}

}  // namespace

#ifndef REKINDLE_HAS_CUDA
int cuda_device_count() { return 0; }

std::unique_ptr<Device> cuda::open(int /*ordinal*/) {
    throw DeviceError("no CUDA device: this program was built without the CUDA Toolkit");
}
#endif

std::unique_ptr<Device> open_device(std::string_view name, int threads) {
    if (name == "cpu") return cpu::open(threads);
    if (name == "auto") {
        try {
            return cuda::open(0);
        } catch (const DeviceError& error) {
            return cpu::open(threads,
                             expects_nvidia_card()
                                 ? error.what() + std::string("; rendering on the CPU instead")
                                 : "");
        }
    }
    if (const auto ordinal = cuda_ordinal(name)) return cuda::open(*ordinal);
    throw OptionError(fmt::format("unknown device '{}': use auto, cpu, cuda or cuda:N", name));
}

}  // namespace rekindle
