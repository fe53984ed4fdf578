// Memory that outlives the work on a device.
#pragma once

#include <mutex>
#include <optional>

#include "device/device.h"

namespace rekindle {

/// Memory that a device's kernels can write, and that any thread may read or free while that device
/// does other work, or is gone. It has a second handle on the same GPU, with a stream of its own.
class LastingMemory : public std::enable_shared_from_this<LastingMemory> {
public:
    /// Make it with `std::make_shared`, since each allocation keeps it alive.
    explicit LastingMemory(const Device& beside);

    /// The N of "cuda:N", or empty on the CPU.
    std::optional<int> gpu() const { return gpu_; }

    /// Throws `DeviceError` if the memory is not there. `purpose` names it in that message.
    std::shared_ptr<void> allocate(size_t bytes, std::string_view purpose);
    /// The kernels that wrote there must have finished.
    void download(void* to, const void* from, size_t bytes);

private:
    std::optional<int> gpu_;
    std::mutex mutex_;
    std::unique_ptr<Device> device_;
};

namespace cuda {
int ordinal_of(const Device& device);
}

}  // namespace rekindle
