// Where kernels run: a CUDA GPU, or the CPU's cores.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/portable.h"
#include "rekindle/statistics.h"

namespace rekindle {

/// Launches, copies and fills take effect in the order of the calls. One host thread at a time may
/// use a device. `Buffer` is the typed way to its memory, and `launch` runs kernels on it.
class Device {
public:
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    const DeviceInfo& info() const { return info_; }
    const DeviceUsage& usage() const { return usage_; }
    void reset_peak_bytes() { usage_.peak_bytes = usage_.bytes; }

    /// Throws `DeviceError` if the memory is not there. `purpose` names it in that message.
    void* allocate(size_t bytes, std::string_view purpose);
    void release(void* memory, size_t bytes) noexcept;

    virtual void fill(void* memory, uint8_t byte, size_t bytes) = 0;
    /// The host's memory may be reused as soon as this returns.
    virtual void upload(void* to, const void* from, size_t bytes) = 0;
    virtual void copy(void* to, const void* from, size_t bytes) = 0;
    /// Waits for all earlier work, then copies to the host.
    void download(void* to, const void* from, size_t bytes);
    void wait();

    /// Times each launch until `finish_profile`. That slows a run, so time the whole separately.
    void start_profile() { profiling_ = true; }
    Profile finish_profile();

    /// Waits for what `work()` queues, and returns the seconds that it took by the device's own
    /// clock. A profile uses the same clock, so none may be running.
    template <class Work>
    double time(const Work& work) {
        start_clock();
        work();
        return stop_clock();
    }

    /// `launch` calls these around each kernel.
    void before_launch();
    void after_launch(const char* kernel_name);

protected:
    explicit Device(DeviceInfo info) : info_(std::move(info)) {}

    /// Returns null if there is not enough memory.
    virtual void* try_allocate(size_t bytes) = 0;
    virtual void free(void* memory) noexcept = 0;
    virtual void copy_to_host(void* to, const void* from, size_t bytes) = 0;
    virtual void synchronize() = 0;
    virtual void start_clock() = 0;
    /// Waits for the work since `start_clock`, and returns the seconds that it took on the device.
    virtual double stop_clock() = 0;

private:
    DeviceInfo info_;
    DeviceUsage usage_;
    bool profiling_ = false;
    Profile profile_;
};

/// Opens "auto", "cpu", "cuda" or "cuda:N". "auto" takes the first GPU if there is one, and "cuda"
/// never falls back. `threads` is for the CPU; zero means all cores.
std::unique_ptr<Device> open_device(std::string_view name, int threads = 0);

/// The CUDA devices that this process may use. Without a driver or the CUDA back end, none.
int cuda_device_count();

}  // namespace rekindle
