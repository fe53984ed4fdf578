#include <fmt/core.h>

#include "device/backends.h"
#include "device/cuda/check.h"
#include "device/lasting_memory.h"
#include "rekindle/version.h"

namespace rekindle::cuda {
namespace {

/// All work goes to a stream of its own, which keeps it in order. CUDA's current GPU belongs to the
/// calling thread, so every call chooses it again.
class CudaDevice final : public Device {
public:
    CudaDevice(int ordinal, const cudaDeviceProp& properties)
        : Device({Backend::Cuda, properties.name, properties.multiProcessorCount}),
          ordinal_(ordinal) {
        check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "creating a stream");
        check(cudaEventCreate(&start_), "creating an event");
        check(cudaEventCreate(&stop_), "creating an event");
    }

    ~CudaDevice() override {
        cudaSetDevice(ordinal_);
        cudaEventDestroy(start_);
        cudaEventDestroy(stop_);
        cudaStreamDestroy(stream_);
    }

    int ordinal() const { return ordinal_; }

    cudaStream_t enter() const {
        check(cudaSetDevice(ordinal_), "choosing the GPU");
        return stream_;
    }

    void fill(void* memory, uint8_t byte, size_t bytes) override {
        check(cudaMemsetAsync(memory, byte, bytes, enter()), "a fill");
    }
    /// CUDA has taken its copy of pageable memory by the time that this returns.
    void upload(void* to, const void* from, size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, enter()), "an upload");
    }
    void copy(void* to, const void* from, size_t bytes) override {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, enter()), "a copy");
    }

protected:
    void* try_allocate(size_t bytes) override {
        enter();
        void* memory = nullptr;
        const cudaError_t status = cudaMalloc(&memory, bytes);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();  // or the next launch would report it
            return nullptr;
        }
        check(status, "an allocation");
        return memory;
    }
    void free(void* memory) noexcept override {
        cudaSetDevice(ordinal_);
        cudaFree(memory);
    }
    void copy_to_host(void* to, const void* from, size_t bytes) override {
        constexpr const char* action = "a kernel or a download";
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, enter()), action);
        check(cudaStreamSynchronize(stream_), action);
    }
    void synchronize() override { check(cudaStreamSynchronize(enter()), "a kernel"); }
    void start_clock() override { check(cudaEventRecord(start_, enter()), "starting a clock"); }
    double stop_clock() override {
        float milliseconds = 0;
        check(cudaEventRecord(stop_, enter()), "stopping a clock");
        check(cudaEventSynchronize(stop_), "a kernel");
        check(cudaEventElapsedTime(&milliseconds, start_, stop_), "reading a clock");
        return milliseconds * 1e-3;
    }

private:
    int ordinal_;
    cudaStream_t stream_ = nullptr;
    cudaEvent_t start_ = nullptr;
    cudaEvent_t stop_ = nullptr;
};

std::string cause_of(cudaError_t status) {
    if (status == cudaErrorInitializationError) {
        return "CUDA cannot start, as in a process that was forked after its parent had used CUDA; "
               "start such processes with \"spawn\"";
    }
    if (status != cudaErrorInsufficientDriver) return cudaGetErrorString(status);
    constexpr int least_driver = CUDART_VERSION >= 13000 ? 580 : 525;
    int supported = 0;
    cudaDriverGetVersion(&supported);
    const std::string found =
        supported == 0 ? "there is no NVIDIA driver"
                       : fmt::format("the NVIDIA driver is too old, being for CUDA {}.{}",
                                     supported / 1000, supported % 1000 / 10);
    return fmt::format("{}; this build needs driver {} or later", found, least_driver);
}

void require(cudaError_t status, int ordinal) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    throw DeviceError(fmt::format("cannot use CUDA device {}: {}", ordinal, cause_of(status)));
}

void require_machine_code(const cudaDeviceProp& card) {
    const cudaError_t status = probe_machine_code();
    if (status == cudaSuccess) return;
    cudaGetLastError();
    throw DeviceError(fmt::format(
        "cannot use {}: this build ({}) has no code that runs on it ({}); build again with "
        "CUDAARCHS={}{}",
        card.name, build_description(), cudaGetErrorString(status), card.major, card.minor));
}

}  // namespace

std::unique_ptr<Device> open(int ordinal) {
    cudaDeviceProp properties{};
    require(cudaGetDeviceProperties(&properties, ordinal), ordinal);
    if (properties.major * 10 + properties.minor < 75) {
        throw DeviceError(fmt::format("cannot use {}: it is older than Turing", properties.name));
    }
    require(cudaSetDevice(ordinal), ordinal);
    require_machine_code(properties);
    return std::make_unique<CudaDevice>(ordinal, properties);
}

int ordinal_of(const Device& device) { return static_cast<const CudaDevice&>(device).ordinal(); }

cudaStream_t enter(const Device& device) { return static_cast<const CudaDevice&>(device).enter(); }

}  // namespace rekindle::cuda

int rekindle::cuda_device_count() {
    int count = 0;
    if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
    cudaGetLastError();
    return 0;
}
